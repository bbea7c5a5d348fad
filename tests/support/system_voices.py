"""Stand-ins for Windows' SAPI and macOS's NSSpeechSynthesizer, to run pyttsx3's real drivers over.

They keep the habits that matter: SAPI saves at once and sends its events late, and macOS saves later,
from its run loop, and leaves no sound if it is stopped first.
"""

import struct
from array import array
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

from accessible_cards.audio.clip import Clip

SAMPLES_A_LETTER = 100


def levels_for(text):
    return [0] * 500 + [5000] * (SAMPLES_A_LETTER * len(text)) + [0] * 500


def aiff(levels, coding):
    """Plain AIFF when `coding` is empty, otherwise AIFF-C. Mono, at 22,050 Hz."""
    if coding == b"fl32":
        sound = struct.pack(f">{len(levels)}f", *(level / 32767 for level in levels))
    else:
        sound = struct.pack(f"{'<' if coding == b'sowt' else '>'}{len(levels)}h", *levels)
    common = struct.pack(">HIH", 1, len(levels), 32 if coding == b"fl32" else 16)
    common += bytes.fromhex("400dac44000000000000") + coding
    body = b"AIFC" if coding else b"AIFF"
    for name, data in ((b"COMM", common), (b"FLLR", b"odd"), (b"SSND", bytes(8) + sound)):
        body += name + struct.pack(">I", len(data)) + data + bytes(len(data) % 2)
    return b"FORM" + struct.pack(">I", len(body)) + body


def windows(said, languages):
    """Modules by name. `languages` maps a voice to its code; each rendering is added to `said`."""
    tokens = [
        SimpleNamespace(Id=name, GetDescription=name.__str__, GetAttribute={"Language": code}.get)
        for name, code in languages.items()
    ]
    sinks, events = [], []

    class SpVoice:
        Voice = tokens[0]
        AudioOutputStream = None
        GetVoices = staticmethod(lambda: tokens)

        def Speak(self, text, flags=0):
            assert not text.startswith("<"), "SAPI would read this as XML"
            said.append((text, self.Voice.Id, self.Rate))
            wav = Clip(array("h", levels_for(text)).tobytes(), 22050).as_wav()
            self.AudioOutputStream.path.write_bytes(wav.read())
            events.append(sinks[0]._ISpeechVoiceEvents_EndStream)

    class SpFileStream:
        def Open(self, path, mode):
            self.path = Path(path)

        def close(self):
            assert self.path.exists()

    def pump():
        while events:
            events.pop()(1, 0)

    comtypes = MagicMock()
    comtypes.client.CreateObject = lambda name: SpVoice() if name.lower() == "sapi.spvoice" else SpFileStream()
    comtypes.client.GetEvents = lambda voice, sink: sinks.append(sink)
    return {
        "comtypes": comtypes,
        "comtypes.client": comtypes.client,
        "comtypes.gen": comtypes.gen,
        "pythoncom": SimpleNamespace(PumpWaitingMessages=pump),
    }


def macos(said, languages):
    """As `windows`."""
    events, stoppers = [], []

    class NSObject:
        @classmethod
        def alloc(cls):
            return cls()

    class Stopper(NSObject):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, loop: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda loop: stoppers.pop())

        def shouldRun(self):
            return not self.shouldStop

    state = {"Voice": next(iter(languages))}
    synthesizer = MagicMock()
    synthesizer.setDelegate_ = lambda delegate: state.update(delegate=delegate)
    synthesizer.setVoice_ = lambda voice: state.update(Voice=voice)
    synthesizer.setRate_ = lambda rate: state.update(Rate=rate)
    synthesizer.stopSpeaking = events.clear

    def start(text, path):
        def finish():
            said.append((text, state["Voice"], state["Rate"]))
            path.write_bytes(aiff(levels_for(text), b"twos"))
            state["delegate"].speechSynthesizer_didFinishSpeaking_(synthesizer, True)

        events.append(finish)

    def run_once(mode, date):
        events.pop(0)()
        return True

    synthesizer.startSpeakingString_toURL_ = start
    cocoa = MagicMock(NSObject=NSObject)
    cocoa.NSSpeechSynthesizer.alloc().initWithVoice_.return_value = synthesizer
    cocoa.NSSpeechSynthesizer.availableVoices = lambda: languages
    cocoa.NSSpeechSynthesizer.attributesForVoice_ = lambda name: {
        "VoiceIdentifier": name,
        "VoiceName": name,
        "VoiceLocaleIdentifier": languages[name],
    }
    cocoa.NSURL.fileURLWithPath_ = Path
    cocoa.NSRunLoop.currentRunLoop().runMode_beforeDate_ = run_once
    cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = lambda delay, target, *_: (
        events.insert(0, lambda: target.onPumpFirst_(None))
    )
    helper = SimpleNamespace(PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers[-1].stop())
    return {
        "objc": SimpleNamespace(python_method=lambda f: f, super=lambda _, it: SimpleNamespace(init=lambda: it)),
        "AppKit": cocoa,
        "Foundation": cocoa,
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }
