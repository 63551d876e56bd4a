"""Send a story where the options say."""

from argparse import Namespace
from collections.abc import Iterable, Sequence

from gridcoach.cli.status import tell
from gridcoach.core.errors import InputError
from gridcoach.core.files import claim, shown_name, write_atomically
from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.render.page import page
from gridcoach.render.svg import picture


def claim_output(
    options: Namespace, inputs: Iterable[str], suffixes: Sequence[str] = (".html", ".svg")
) -> None:
    if options.output is not None:
        if not options.output.lower().endswith((".htm", *suffixes)):
            message = _("Expected a file name with one of these endings: {endings}.").format(
                endings=", ".join(suffixes)
            )
            raise InputError(message, source=shown_name(options.output))
        claim(options.output, options.force, inputs)


def save_picture(options: Namespace, story: Story, lead: Sequence[str] = ()) -> None:
    """`lead` is sentences to put first."""
    text = picture(story, lead) if options.output.lower().endswith(".svg") else page(story, lead)
    save(options.output, text, options.force)


def save(path: str, text: str, force: bool) -> None:
    write_atomically(path, text, force)
    tell(_("Wrote {file}.").format(file=shown_name(path)))


def show_in_terminal(story: Story) -> None:
    # `check` serves as other judges' checker, thousands of times, and rich is slow to load.
    from gridcoach.render.terminal import new_console, print_story

    print_story(new_console(), story)
