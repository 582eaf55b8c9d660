"""Writes api.md from the source's signatures and docstrings. A test fails when the two differ."""

import ast
import inspect
from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from textwrap import dedent

PAGE = Path(__file__).with_name("api.md")
MODULES = (
    "gloam.engine",
    "gloam.agents",
    "gloam.agents.lookahead",
    "gloam.agents.features",
    "gloam.engine.plugins",
    "gloam.components.events",
    "gloam.engine.rules",
)
INTRO = """# API reference

The public classes and functions, by module. `make reference` writes this page from the source.
[Bots](bots.md) and [Plug-ins](plugins.md) show them in use.
"""


def summary(text: str | None) -> str:
    """Without its examples, and on one line."""
    return " ".join((text or "").partition(">>>")[0].split())


def signature(node: ast.FunctionDef, name: str) -> str:
    """From the source, since each Python prints annotations in its own way."""
    returns = ast.unparse(node.returns) if node.returns else "None"
    if "property" in map(ast.unparse, node.decorator_list):
        return f"{name}: {returns}"
    if node.args.args and node.args.args[0].arg in ("self", "cls"):
        del node.args.args[0]
    return f"{name}({ast.unparse(node.args)}) -> {returns}"


def members(kind: type) -> Iterator[tuple[str, str, str]]:
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("gloam."):
            for node, following in pairwise([*source_of(base).body, None]):
                if isinstance(node, ast.FunctionDef):
                    yield node.name, signature(node, node.name), summary(ast.get_docstring(node))
                elif isinstance(node, ast.AnnAssign):
                    told = isinstance(following, ast.Expr) and ast.literal_eval(following.value)
                    yield ast.unparse(node.target), ast.unparse(node), summary(told or "")


def source_of(thing: object) -> ast.FunctionDef | ast.ClassDef:
    return ast.parse(dedent(inspect.getsource(getattr(thing, "py_func", thing)))).body[0]


def section(name: str) -> Iterator[str]:
    module = import_module(name)
    own = [n for n, value in vars(module).items() if getattr(value, "__module__", "") == name]
    names = sorted(n for n in getattr(module, "__all__", own) if not n.startswith("_"))
    things = {n: inspect.unwrap(getattr(module, n)) for n in names}
    things = {n: getattr(thing, "py_func", thing) for n, thing in things.items()}
    ours = {n: t for n, t in things.items() if getattr(t, "__module__", "").startswith("gloam.")}
    yield f"\n## {name}\n\n{summary(module.__doc__)}\n\n"
    for n, thing in ours.items():
        if inspect.isfunction(thing):
            yield f"- `{signature(source_of(thing), n)}` {summary(thing.__doc__)}".rstrip() + "\n"
    classes = {n: thing for n, thing in ours.items() if isinstance(thing, type)}
    rest = [n for n in names if n not in classes and not inspect.isfunction(ours.get(n))]
    if rest:
        yield f"- Constants, type aliases and modules: {', '.join(f'`{n}`' for n in rest)}\n"
    for n, kind in classes.items():
        about = summary(ast.get_docstring(source_of(kind)))
        public = {key: f"- `{code}` {told}".rstrip() for key, code, told in members(kind)}
        listed = "\n".join(line for key, line in public.items() if not key.startswith("_"))
        yield "".join(f"\n{part}\n" for part in (f"### {n}", about, listed) if part)


def reference() -> str:
    return (INTRO + "".join(part for name in MODULES for part in section(name))).replace(
        "\n\n\n", "\n\n"
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
