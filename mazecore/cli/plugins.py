"""`maze plugins`"""

import json
from itertools import groupby
from shutil import get_terminal_size
from textwrap import fill, shorten
from typing import Annotated, Any

import typer

from mazecore import registry
from mazecore.cli.common import Json, names_of
from mazecore.cli.parsing import metavar
from mazecore.errors import UsageError, did_you_mean
from mazecore.kit.messages import printable
from mazecore.registry.options import flag, options_of
from mazecore.registry.plugin import Plugin


def plugins(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help="A plugin to describe, or a kind to list.",
            autocompletion=names_of(*registry.kinds()),
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the installed plugins, or describe one with its options."""
    listing = name is None or name in registry.kinds()
    found = registry.plugins(name) if listing else named(name or "")
    if as_json:
        keys = ("kind", "name", "distribution", "summary", "error")
        print(json.dumps([{key: getattr(p, key) for key in keys} for p in found], indent=2))
    else:
        lines = _table(found) if listing else [line for p in found for line in _page(p)]
        print("\n".join(map(printable, lines)).strip())


def named(name: str) -> list[Plugin]:
    """The plugins of any kind that have this name."""
    installed = registry.plugins()
    if found := [plugin for plugin in installed if plugin.name == name]:
        return found
    for kind in (*registry.kinds(), "engine"):
        if hint := registry.install_hint(kind, name):
            raise UsageError(hint)
    hint = did_you_mean(name, [*registry.kinds(), *(plugin.name for plugin in installed)])
    raise UsageError(f'there is no plugin "{name}".{hint} `maze plugins` lists them all.')


def _table(found: list[Plugin]) -> list[str]:
    lines = []
    width = max((len(plugin.name) for plugin in found), default=0)
    room = max(get_terminal_size((120, 0)).columns - width - 5, 40)
    for kind, group in groupby(found, lambda plugin: plugin.kind):
        lines += ["", "hooks" if kind == "hook" else registry.kind_named(kind).group]
        for plugin in group:
            owner = "" if plugin.distribution == "mazecore" else f"[{plugin.distribution}] "
            text = shorten(owner + plugin.summary, room, placeholder=" ...")
            lines.append(
                f"  {plugin.name:{width}}  {f'BROKEN: {plugin.error}' if plugin.error else text}"
            )
    return [*lines, "", "`maze plugins NAME` describes one, with its options."]


def _page(plugin: Plugin) -> list[str]:
    lines = ["", f"{plugin.name}: a {plugin.kind} from {plugin.distribution}", ""]
    if plugin.error:
        return [*lines, f"BROKEN: {plugin.error}"]
    lines += plugin.doc.splitlines()
    if plugin.kind == "solver":
        lines += _promises(plugin.load())
    if options := options_of(plugin.load()):
        lines += ["", "Options:"]
    for option in options.values():
        spelling = f"{flag(option.name)} {metavar(option)}"
        if option.type is bool and option.default is True:
            spelling = f"{flag(option.name)} / {flag('no_' + option.name)}"
        text = fill(
            option.help + option.shown_default,
            92,
            initial_indent=" " * 6,
            subsequent_indent=" " * 6,
        )
        lines += [f"  {spelling}".rstrip(), *text.splitlines()]
    return lines


def _promises(solver: Any) -> list[str]:
    try:
        promises = (solver() if isinstance(solver, type) else solver).promises
    except (AttributeError, TypeError):  # it promises nothing, or cannot be made without options
        return []
    kept = [
        name.replace("_", " ")
        for name in ("complete", "fewest_steps", "least_cost", "any_angle")
        if getattr(promises, name)
    ]
    needs = [f"Needs: {', '.join(promises.needs)}."] if promises.needs else []
    return ["", f"Promises: {', '.join(kept) or 'only that a route it gives is legal'}.", *needs]
