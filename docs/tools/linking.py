"""An extension for Griffe, which reads the code for the API reference. It links public names."""

import re

import griffe

_MODULES = ("arena", "batch", "bots", "club", "env", "report", "strategy", "svg")
# Only the library makes these, from parts that are private.
_RESULTS = ("DiscardAnalysis", "DiscardOption", "Opponent", "Choice", "DealCheck", "GameCheck")
_QUOTED = re.compile(r"(?<!\[)`([A-Za-z_][\w.]*)`")


class Linking(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        public = {
            f"{module.path}.{name}": module[name].final_target
            if module[name].is_alias
            else module[name]
            for module in (pkg, *(pkg[name] for name in _MODULES))
            for name in map(str, module.exports or ())
        }
        for whole in public.values():
            if whole.name in _RESULTS:
                del whole.members["__init__"]
        parts = {
            f"{path}.{name}": member
            for path, whole in public.items()
            for name, member in whole.members.items()
            if not member.is_alias and (name == "__init__" or not name.startswith("_"))
        }
        # A part with no docstring has no entry to link to.
        entries = [*public, *(path for path, part in parts.items() if part.docstring)]
        targets = {path.removeprefix("cribscore."): path for path in entries}
        targets |= {path.rpartition(".")[2]: path for path in public}
        for path, documented in (public | parts).items():
            _show_defaults(documented)
            if documented.docstring:
                _link(documented, documented.docstring, path, targets)


def _link(
    documented: griffe.Object, docstring: griffe.Docstring, path: str, targets: dict[str, str]
) -> None:
    # A word such as `cards` is more often its own argument or field than the function of that name.
    own = {*documented.parent.members} if isinstance(documented.parent, griffe.Class) else set()
    own |= {*documented.members, *(p.name for p in getattr(documented, "parameters", ()))}

    def linked(quoted: re.Match[str]) -> str:
        target = targets.get(quoted[1])
        return (
            quoted[0] if target in (None, path) or quoted[1] in own else f"[{quoted[0]}][{target}]"
        )

    def linked_neighbour(quoted: re.Match[str]) -> str:
        within = (f"{scope}.{quoted[1]}" for scope in (path.rpartition(".")[0], path))
        target = next((name for name in within if name in targets.values()), targets.get(quoted[1]))
        return f"[{quoted[0]}][{target}]" if target else quoted[0]

    text, heading, examples = docstring.value.partition("Examples:")
    text, _, neighbours = text.partition("See Also:")
    text = _QUOTED.sub(linked, text)
    if neighbours:
        # As a section of its own, the theme would fold it into a box.
        text += f"**See also:** {_QUOTED.sub(linked_neighbour, ' '.join(neighbours.split()))}\n\n"
    docstring.value = text + heading + examples


def _show_defaults(documented: griffe.Object) -> None:
    """The constant is private, and its value is plainer."""
    for parameter in documented.parameters if isinstance(documented, griffe.Function) else ():
        if str(parameter.default) == "STANDARD_RULES":
            parameter.default = "Rules()"
