"""Parsing twice: first to see which plugins a command line uses, then with their options."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import typer
from attrs import frozen
from typer.core import TyperCommand

from mazecore import registry
from mazecore.api.load import Reading
from mazecore.cli.common import completer
from mazecore.cli.reading import reading_options
from mazecore.kit.messages import printable
from mazecore.registry.options import Option, Options, flag, options_of
from mazecore.registry.plugin import Plugin, from_file, names_a_file


@frozen
class Extras:
    """What a command gets in `context.obj`, besides its own parameters."""

    reading: Reading
    given: dict[str, object]
    """The plugins' options that were typed."""

    def options(self, seed: int | None = None) -> Options:
        return Options(self.given if seed is None else {**self.given, "seed": seed})


def command_class(*kinds: str, reads: bool = False) -> type[TyperCommand]:
    """A command that also takes the options of these kinds of plugin, and of reading a maze."""
    kinds += ("format",) if reads else ()

    class Command(TyperCommand):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            shared = _parameters(reading_options) if reads else []
            self.params += shared
            taken = {spelling for p in self.params for spelling in (*p.opts, *p.secondary_opts)}
            everything = ctx.resilient_parsing or "--help" in args or "-h" in args
            wanted = (
                {arg.partition("=")[0] for arg in args if arg.startswith("--")} - taken - {"--"}
            )
            offers = _offers(kinds, args, wanted, everything) if wanted or everything else {}
            added = _as_parameters({n: o for n, o in offers.items() if flag(n) not in taken})
            self.params += added

            rest = super().parse_args(ctx, args)
            reading = {p.name: ctx.params.pop(p.name, None) for p in shared}
            options = {p.name: ctx.params.pop(p.name, None) for p in added}
            if not ctx.resilient_parsing:
                given = {name: value for name, value in options.items() if value is not None}
                ctx.obj = Extras(reading_options(**reading), given)
            return rest

    return Command


def _offers(
    kinds: Iterable[str], args: list[str], wanted: set[str], everything: bool
) -> dict[str, list[tuple[Plugin, Option]]]:
    """Options by name. Plugins that `args` does not name are imported only if need be."""
    words = {arg.rpartition("=")[2] for arg in args}
    installed = [plugin for kind in kinds for plugin in registry.plugins(kind)]
    named = [plugin for plugin in installed if plugin.name in words]
    for word in sorted(filter(names_a_file, words)):
        files = (from_file(kind, word) for kind in kinds)
        named += [plugin for plugin in files if not plugin.error][:1]

    offers: dict[str, list[tuple[Plugin, Option]]] = {}
    for group in (named, [plugin for plugin in installed if plugin not in named]):
        for plugin in group:
            for name, option in ({} if plugin.error else options_of(plugin.load())).items():
                offers.setdefault(name, []).append((plugin, option))
        spellings = {flag(prefix + name) for name in offers for prefix in ("", "no_")}
        if wanted <= spellings and not everything:
            break
    return offers


def _as_parameters(offers: dict[str, list[tuple[Plugin, Option]]]) -> list[Any]:
    def holder() -> None: ...

    parameters = []
    for name, owners in offers.items():
        _, option = owners[0]
        by_help: dict[str, list[str]] = {}
        for plugin, each in owners:
            by_help.setdefault(each.help, []).append(plugin.name)
        text = " ".join(f"({', '.join(names)}) {help}" for help, names in by_help.items())
        if len({each.default for _, each in owners}) == 1 and option.shown_default:
            text += option.shown_default
        # Values stay text here: the plugin that takes an option converts it, as it does in Python.
        kind = bool | None if option.type is bool else str | None
        spelling = f"{flag(name)}/{flag('no_' + name)}" if option.type is bool else flag(name)
        default = typer.Option(
            None,
            spelling,
            help=printable(text),
            metavar=None if option.type is bool else metavar(option),
            autocompletion=completer(partial(map, str, option.choices)),
        )
        parameters.append(
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
            )
        )
    vars(holder)["__signature__"] = inspect.Signature(parameters)
    holder.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return _parameters(holder) if parameters else []


def metavar(option: Option) -> str:
    """What stands for an option's value in help."""
    if option.choices:
        return "|".join(map(str, option.choices))
    return {int: "N", float: "NUMBER", str: "TEXT", bool: ""}.get(option.type, "VALUE")


def _parameters(function: Callable[..., object]) -> list[Any]:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(function)
    return typer.main.get_command(app).params
