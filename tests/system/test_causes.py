import ctypes
import sys
from unittest import mock

import pytest

from accessible_cards.system import causes
from accessible_cards.system.causes import cause_of, cause_of_exit
from accessible_cards.system.worker import WorkerError

NO_DLL = ImportError("DLL load failed while importing onnxruntime_pybind11_state: Das Modul wurde nicht gefunden.")


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (RuntimeError("[ONNXRuntimeError] : 1 : FAIL : std::bad_alloc"), "not enough memory"),
        (RuntimeError("NumPy was built with baseline optimizations: (X86_V2) but"), "processor is too old"),
        (ImportError("/lib/libc.so.6: version `GLIBC_2.34' not found"), "operating system is too old"),
        (ImportError("libglib-2.0.so.0: cannot open shared object file: No such file"), "needs, libglib-2, is not"),
        (FileNotFoundError(2, "No usable temporary directory found in ['/tmp']"), "the disk is full, or"),
        (WorkerError("it failed", causes.DISK_FULL), "the disk is full"),
    ],
)
def test_a_cause_is_found_in_an_error_and_in_one_raised_from_it(error, words):
    outer = RuntimeError("it could not load")
    outer.__cause__ = error
    assert words in cause_of(error).clause
    assert cause_of(outer) == cause_of(error)


def test_an_optional_import_that_failed_earlier_is_not_blamed():
    error = ValueError("no voices")
    error.__context__ = ModuleNotFoundError(name="optional")
    assert cause_of(error) == ("", "")


@pytest.mark.parametrize(("loading", "cause"), [(FileNotFoundError, causes.NO_VISUAL_CPP), (None, causes.UNKNOWN)])
def test_visual_cpp_is_blamed_only_if_it_is_really_missing(loading, cause):
    with mock.patch.object(sys, "platform", "win32"), mock.patch.object(ctypes, "WinDLL", create=True) as load:
        load.side_effect = loading
        found = [cause_of(NO_DLL), cause_of_exit(0xC0000135)]
    assert found == [cause, cause]


@pytest.mark.parametrize(
    ("code", "cause"),
    [(0xC000001D, causes.OLD_PROCESSOR), (0xC0000017, causes.NO_MEMORY), (0xC0000005, causes.UNKNOWN)],
)
def test_windows_status_codes(code, cause):
    assert cause_of_exit(code) == cause


def test_a_known_cause_takes_the_place_of_general_advice():
    assert causes.UNKNOWN.explain("It stopped", "Try again.") == "It stopped. Try again."
    assert causes.OLD_PROCESSOR.explain("It stopped", "Try again.") == (
        "It stopped, because this computer's processor is too old to run it."
    )
