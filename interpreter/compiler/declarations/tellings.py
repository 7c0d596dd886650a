"""`tell`: how the story words an action, a move or a roll, and what it calls a zone or an unseen thing."""

from dataclasses import replace

from ...compiled import MOVE, PLAYER, ROLL, entries
from ...diagnostics import fault
from ...syntax import nodes
from ..bodies.hooks import argument, bind_pattern, parameters_of, target_of
from ..core.code import Code
from ..core.symbols import Event, Kind, Stored, an, noun
from ..core.types import BOOL, INT, maybe
from ..core.unit import Unit
from ..expressions.scope import EXTRA, HOOK_HEADER, Scope, all_of, constant, local
from ..expressions.texts import message


def _zones_named(unit: Unit, path: list[nodes.Name]) -> list[int]:
    """`hand` is every zone of that name; `Player.hand` only that kind's."""
    holder = (
        unit.find(path[0], Kind).index
        if len(path) == 2 and isinstance(unit.names.get(path[0].text), Kind)
        else None
    )
    zones = enumerate(unit.rulebook.zones)
    return [
        n
        for n, zone in zones
        if zone.name == path[-1].text and (len(path) == 1 or zone.kind == holder is not None)
    ]


def _function(node: nodes.Tell, scope: Scope, tests: list[Code], words: Code | None = None) -> int:
    """It gives the message, or `none` where the line does not apply."""
    if node.guard:
        tests = [*tests, scope.typed(node.guard, BOOL)]
    told = Code("choose", [all_of(tests), words or message(node.text, scope), constant(None)])
    return scope.function(HOOK_HEADER, told, node.span)


def _one_or_several(node: nodes.Tell, scope: Scope, count: Code) -> Code:
    assert node.plural
    scope.bind("count", count)
    is_one = Code("equal", [count, constant(1, INT)])
    return Code("choose", [is_one, message(node.text, scope), message(node.plural, scope)])


def _bind_all(pattern: nodes.Pattern, target: Event | Kind, scope: Scope) -> list[Code]:
    """Unlike a hook, a `tell` sees the parameters that its pattern leaves out too."""
    for name, (position, type_) in parameters_of(target, scope).items():
        scope.bind(name, argument(position, type_))
    return bind_pattern(pattern, target, scope)[0]


def _move(node: nodes.Tell, target: Event, scope: Scope) -> entries.Telling:
    """`to is hand` stands for any player's hand."""
    zones, matches = {}, []
    for match in node.pattern.matches or ():
        if match.wanted and match.name.text in ("from", "to"):
            if not _zones_named(scope.unit, [match.wanted]):
                known = [zone.name for zone in scope.unit.rulebook.zones]
                raise scope.unit.unknown(
                    match.wanted, f"There is no zone called `{match.wanted.text}`.", known, ""
                )
            zones[match.name.text], match = match.wanted.text, replace(match, wanted=None)
        matches.append(match)
    tests = _bind_all(replace(node.pattern, matches=matches), target, scope)
    words = _one_or_several(node, scope, local(EXTRA, INT)) if node.plural else None
    several = bool(node.plural) or not node.text.plain.strip()
    function = _function(node, scope, tests, words)
    return entries.Telling(
        "move", function, from_zone=zones.get("from"), to_zone=zones.get("to"), takes_several=several
    )


def _option(node: nodes.Tell, scope: Scope) -> entries.Telling:
    """`tell choice(c is Card)`: a note beside any card that a question offers."""
    matches = node.pattern.matches or []
    if len(matches) != 1 or not matches[0].wanted or node.plural:
        hint = 'Write `tell choice(c is Card) as "…"`, with one text.'
        raise fault("misplaced", "This must name one kind of thing to choose.", node.pattern.span, hint)
    kind = scope.unit.find(matches[0].wanted, Kind)
    scope.bind("player", argument(1, scope.unit.kinds[PLAYER].type))
    scope.bind(matches[0].name.text, argument(0, kind.type))
    return entries.Telling("option", _function(node, scope, []), kind.index)


def _tellings(node: nodes.Tell, scope: Scope) -> list[entries.Telling]:
    unit, path = scope.unit, node.pattern.path
    first = unit.names.get(path[0].text)
    if [name.text for name in path] == ["choice"] and not isinstance(first, Event):
        return [_option(node, scope)]
    if isinstance(first, Kind) and node.plural:
        unit.refer(path[0], first)
        words = _one_or_several(node, scope, argument(0, INT))
        return [entries.Telling("kind", _function(node, scope, [], words), first.index)]
    own_actions = (event for event in unit.events if event.name.endswith(f".{path[0].text}"))
    if len(path) == 2 and first is None and any(path[1].text in event.choices for event in own_actions):
        first = target_of(replace(node.pattern, path=path[:1]), scope)
    if len(path) == 2 and isinstance(first, Event) and path[1].text in first.choices:
        tests = _bind_all(replace(node.pattern, path=path[:1]), first, scope)
        return [
            entries.Telling(
                "choice", _function(node, scope, tests), first.index, first.choices.index(path[1].text)
            )
        ]
    if (zones := _zones_named(unit, path)) and (len(path) == 2 or first is None or isinstance(first, Stored)):
        kind = unit.rulebook.zones[zones[0]].kind
        scope.bind("holder", argument(0, maybe(unit.kinds[kind or 0].type)))
        function = _function(node, scope, [])
        return [entries.Telling("zone", function, zone) for zone in zones]
    target = target_of(node.pattern, scope)
    if isinstance(target, Event) and target.index == MOVE:
        return [_move(node, target, scope)]
    if node.plural:
        raise fault(
            "misplaced", "Only a kind or a move is told in two ways.", node.plural.span, "Give one text."
        )
    if isinstance(target, Event) and target.index == ROLL:
        scope.bind("result", local(EXTRA, target.returns))
        return [entries.Telling("roll", _function(node, scope, _bind_all(node.pattern, target, scope)))]
    if isinstance(target, Event) and target.sort != "action":
        hint = "`tell` words an action, `move` or `roll`. In a rule, write `say`."
        raise fault(
            "wrong-sort", f"`{target.name}` is {an(noun(target))}, and is not told.", node.pattern.span, hint
        )
    function = _function(node, scope, _bind_all(node.pattern, target, scope))
    return [entries.Telling("action" if isinstance(target, Event) else "actions", function, target.index)]


def define_telling(unit: Unit, node: nodes.Tell) -> None:
    """An overlay may remove what its base tells of. The base's line is then dropped, and is no fault."""
    with unit.recovering() if unit.is_own(node.span) else unit.forgiving():
        for telling in _tellings(node, Scope(unit, "tell", pure="a `tell`")):
            unit.rulebook.display.tellings.append(telling)
            unit.order[id(telling)] = node.span
