"""Choose the front end for a command, and run it."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from accessible_cards.cli.arguments import UsageError
from accessible_cards.cli.choices import check_rule, plan_of, with_sayings
from accessible_cards.cli.output import Output, wants_window
from accessible_cards.cli.tools import TOOLS
from accessible_cards.language.sayings import Sayings
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.plan import Plan
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.room.wishes import Habits
from accessible_cards.storage.saves import SaveError
from accessible_cards.storage.settings import Settings, load_settings
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import SetupError
from accessible_cards.ui.app import App
from accessible_cards.ui.keys import check_key
from accessible_cards.ui.narrator import Narrator
from accessible_cards.ui.options import voice_options
from accessible_cards.ui.phone.address import Address, PhonesError
from accessible_cards.ui.phone.phones import Phones
from accessible_cards.ui.screens.game.screen import GameScreen
from accessible_cards.ui.screens.main_menu import MainMenu
from accessible_cards.ui.screens.new_game import start_game
from accessible_cards.ui.screens.tour import first_run
from accessible_cards.ui.streams import has_display, input_is_piped, read_lines, write_line, write_progress
from accessible_cards.ui.terminal.json_lines import JSON, JsonTable
from accessible_cards.ui.terminal.text import run_text
from accessible_cards.voice.events import Sure, Unsure, VoiceError
from accessible_cards.voice.parts import require_parts

_NO_DISPLAY = "There is no display, so type your commands here. For single keys and large print, use a desktop."
_HOW_TO_HEAR = " To have these lines read aloud, add --speak."
_GOODBYE_SECONDS = 1.5


def run_command(options: Namespace, output: Output) -> int:
    settings, notices = load_settings(check_key, check_rule)
    tool = TOOLS.get(options.command)
    for notice in notices if tool or options.json else ():
        write_progress(notice)
    try:
        if tool:
            status = tool(options, settings, output)
            output.finish()
            return status
        plan = plan_of(options, settings) if options.command in ("play", "referee", "board") else None
        if plan:
            settings, trouble = with_sayings(options, settings)
            if trouble:
                (write_progress if options.json else notices.append)(trouble)
        if options.json:
            _run_json(options, settings, plan, output)
        else:
            _run_app(options, settings, plan, notices, output)
    except (SetupError, SaveError, VoiceError, PhonesError) as error:
        raise UsageError(str(error)) from error
    return 0


def _speech_in(path: str, settings: Settings, words: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
    require_parts()
    from accessible_cards.voice.recordings import hear_recording

    return hear_recording(path, words, voice_options(settings), lambda notice: write_progress(notice.text))


def _run_json(options: Namespace, settings: Settings, plan: Plan | None, output: Output) -> None:
    with ExitStack() as closing:
        phones = None
        if options.phones is not None:
            phones = Phones(Address.parse(options.phones), output.inbox.put, lambda: settings)
            closing.callback(phones.close)
        session = Session.start(plan.setup(getattr(options, "seed", None))) if plan else Session.resume_latest()
        table = JsonTable(Room(session, front_end=JSON), output.inbox, phones)
        closing.callback(table.close)
        table.room.coaching, table.room.teaching = settings.coach, settings.detail == "teaching"
        table.room.sayings = Sayings.from_lines(settings.said_as)
        table.room.habits = Habits(Level(settings.level))
        table.open()
        if options.hear:
            table.take_speech(_speech_in(options.hear, settings, table.room.vocabulary))
        else:
            table.take_lines(read_lines())


def _run_app(options: Namespace, settings: Settings, plan: Plan | None, notices: list[str], output: Output) -> None:
    with ExitStack() as closing:
        loop = _window_loop(closing) if wants_window(options) and has_display() else None
        if wants_window(options) and not loop:
            notices = [_NO_DISPLAY + ("" if output.speaker else _HOW_TO_HEAR), *notices]
        app = App(Narrator(settings, output.speaker, None if loop else write_line), output.inbox, has_keys=bool(loop))
        closing.callback(app.close)
        app.reconfigure()
        if options.phones is not None:
            app.phones_address = Address.parse(options.phones)
            app.start_phones()
        _open_first_screen(app, options, plan, notices)
        if options.hear:
            _play_recording(app, options.hear)
        else:
            (loop or run_text)(app)
        output.finish(_GOODBYE_SECONDS if loop else None)


def _window_loop(closing: ExitStack) -> Callable[[App], None] | None:
    from accessible_cards.ui.window.loop import NoDisplayError, WindowLoop, open_window

    try:
        window = open_window()
    except NoDisplayError:
        return None
    closing.callback(window.destroy)
    return lambda app: WindowLoop(app, window).run()


def _open_first_screen(app: App, options: Namespace, plan: Plan | None, notices: list[str]) -> None:
    app.screens.append(MainMenu(app))
    listens = not options.hear and (options.voice or (app.settings.listening and not input_is_piped()))
    # So that the first words are for someone who talks.
    app.voice.want(bool(listens) and not plan)
    for notice in notices:
        app.warn(notice)
    if plan:
        start_game(app, plan, seed=getattr(options, "seed", None))
    elif options.command == "resume":
        try:
            app.open(GameScreen(app, Session.resume_latest()))
        except SaveError as error:
            if not app.has_keys:
                raise
            app.warn(str(error))
            app.screen.arrive()
    elif app.has_keys and not app.settings.toured:
        first_run(app)
    else:
        app.screen.arrive()
    if listens:
        app.listen()


def _play_recording(app: App, path: str) -> None:
    for heard in _speech_in(path, app.settings, lambda: app.screen.vocabulary()):
        app.run(partial(app.hear, heard, timed=False))
        if not app.running:
            return
