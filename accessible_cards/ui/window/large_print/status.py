"""The top line: the title, the listening sign and the mark that says there are more pages."""

from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, beside, spread, within
from accessible_cards.ui.window.large_print.shapes import Sign
from accessible_cards.ui.window.large_print.style import Style, sign, words


def holds_title(style: Style, title: str) -> bool:
    """Whether the title leaves room for both signs, so that it does not move when they come and go."""
    signs = _signs(style, listening="", paging="", last=False)
    return text.measure(text.clean(title), style.em) + 2 * style.gap + signs.width <= style.width


def status_bar(style: Style, title: str, listening: bool, page: int, pages: int) -> Block:
    heading = words(text.clean(title), style.em, style.theme.ink, style.width)
    last = page == pages - 1
    number = f"{page + 1}/{pages}"
    wordy = f"{'Page' if last else 'More'} {number}"
    for heard, paging in ("Listening", wordy), ("", wordy), ("", number), ("", ""):
        signs = _signs(style, heard if listening else None, paging if pages > 1 else None, last)
        if heading.width + 2 * style.gap + signs.width <= style.width:
            break
    return within(spread(heading, signs, style.width), style.width, style.line)


def _signs(style: Style, listening: str | None, paging: str | None, last: bool) -> Block:
    """Each sign with the words given; None leaves it out."""
    theme, em, signs = style.theme, style.em, []
    if listening is not None:
        microphone = sign(Sign.MICROPHONE, em, em, theme.accent)
        signs.append(beside([microphone, words(listening, em, theme.accent, style.width)], style.pad))
    if paging is not None:
        label = words(paging, em, theme.ink, style.width)
        if label.mark:
            label = label._replace(mark=label.mark._replace(kind="more"))
        arrow = sign(Sign.UP if last else Sign.DOWN, em * 2 // 3, em // 2, theme.ink, "more")
        signs.append(beside([label, arrow], 2 * style.pad))
    return beside(signs, em // 2)
