"""A griffe extension that completes the API reference, so that the source says each thing once.

Each public class gets one table of all its fields, its real constructor, and the methods that it
inherits. Types are shown as a caller meets them. tests/docs/test_reference.py checks the result.
"""

import copy
import dataclasses

import attrs
import griffe
from griffe import ExprName

RULESET, STATE = ExprName("Ruleset", "boardrace"), ExprName("StateLike", "boardrace")
# What a type variable is called where no subclass has fixed it, if that is not its bound.
VARIABLES = {"S": STATE, "S_contra": STATE, "P": ExprName("Position")}
# What a name is, where the source must say `Any` or `object` so that any game's class will fit.
IN_ENGINE = {"config": ExprName("RaceConfig", "boardrace.race")}
ELSEWHERE = {
    "rules": RULESET,
    "state": STATE,
    "game_state": STATE,
    "roll": ExprName("Roll", "boardrace"),
}
# The public name of a type that is only the engine's, or only a type checker's, view of it.
PUBLIC_NAMES = {"BoardLike": ExprName("Board", "boardrace.race"), "RulesetOfClass": RULESET}
# These are shown once, and not again under each subclass. `HouseRule` is where users start.
SHOWN_ONCE = {"Event", "Rule", "FrozenMap"}
# The first page opens with what every program needs.
FIRST = ("load", "Game", "Ruleset")


class Reference(griffe.Extension):
    def on_function_instance(self, *, func, **_):
        """griffe knows no property but by the usual decorators."""
        if any(str(each.value) == "value_or_property" for each in func.decorators):
            field = griffe.Attribute(
                func.name, annotation=func.returns, docstring=func.docstring, lineno=func.lineno
            )
            field.labels.add("property")
            func.parent.set_member(func.name, field)

    def on_package(self, *, pkg, **_):
        public = {found.path: found for found in exported(pkg)}
        # All are read before any is changed, as a subclass reads its bases.
        classes = [
            (kind, members_of(kind), bases_of(kind, public, {}))
            for kind in public.values()
            if kind.is_class
        ]
        for kind, members, _ in classes:
            kind.members.clear()
            for place, (name, member) in enumerate(members.items(), 1):
                member.lineno = place  # They come from several files, and keep this order.
                kind.set_member(name, member)
        for kind, members, bases in classes:
            kind.bases = bases
            add_table(kind, [member for member in members.values() if member.is_attribute])
        typed_load = pkg["games.typed_load.load"]
        pkg["config.loader.load"].overloads = typed_load.overloads[-2:]  # The rest are by preset.
        for function in public.values():
            if function.is_function:
                function.parent.set_member(function.name, retyped(function, function.parent, {}))
        put_in_reading_order(pkg)


def put_in_reading_order(module):
    """A page lists its members by their line numbers. The errors and the version go last."""
    in_source = [name for name in module.members if name in module.exports]
    errors = [name for name in in_source if ".errors." in module[name].target_path]
    usual = [name for name in in_source if name not in (*FIRST, *errors)]
    for place, name in enumerate([*FIRST, *usual, *errors], 1):
        module[name].alias_lineno = place
    module["__version__"].lineno = len(in_source) + 1


def exported(module):
    for name in module.exports or ():
        yield module[name].final_target if module[name].is_alias else module[name]
    for inner in module.members.values():
        if not inner.is_alias and inner.is_module:
            yield from exported(inner)


def target_of(name):
    """What a name in an annotation stands for, if that is in this package."""
    if not name.canonical_path.startswith("boardrace."):
        return None
    scope = name.first.parent if isinstance(name, griffe.ExprAttribute) else name.parent
    found = scope.modules_collection[name.canonical_path]
    return found.final_target if found.is_alias else found


def is_variable(hint):
    found = target_of(hint) if isinstance(hint, ExprName) else None
    return bool(found and found.is_attribute and "TypeVar(" in str(found.value))


def arguments_of(hint):
    if not isinstance(hint, griffe.ExprSubscript):
        return []
    return getattr(hint.slice, "elements", [hint.slice])


def keywords_of(call):
    arguments = getattr(call, "arguments", ())
    return {given.name: given.value for given in arguments if isinstance(given, griffe.ExprKeyword)}


def shown(hint, fixed):
    """An annotation with its type variables filled in, and its private aliases written out."""
    if isinstance(hint, list | tuple):
        return [shown(part, fixed) for part in hint]
    if not isinstance(hint, griffe.Expr):
        return hint
    if public_name := PUBLIC_NAMES.get(str(getattr(hint, "left", hint))):
        return public_name
    if is_variable(hint):
        bound = keywords_of(target_of(hint).value).get("bound")
        return fixed.get(hint.name) or VARIABLES.get(hint.name) or shown(bound, {}) or RULESET
    if isinstance(hint, ExprName | griffe.ExprAttribute):
        found = target_of(hint)
        is_alias = found and found.is_attribute and found.name not in ("Bot", "Roll")
        return shown(found.value, fixed) if is_alias else hint
    if arguments_of(hint) and target_of(hint.left):
        open_ended = [
            str(part) == "Any" or (is_variable(part) and part.name not in fixed)
            for part in arguments_of(hint)
        ]
        if all(open_ended):
            return hint.left
    parts = {part.name: shown(getattr(hint, part.name), fixed) for part in dataclasses.fields(hint)}
    return dataclasses.replace(hint, **parts)


def type_of(name, hint, owner, fixed):
    meant = IN_ENGINE if owner.path.split(".")[1] in ("engine", "race") else ELSEWHERE
    is_vague = str(hint) == "Any" or (name, str(hint)) == ("config", "object")
    return meant.get(name, hint) if is_vague else shown(hint, fixed)


def retyped(function, owner, fixed):
    made = copy.copy(function)
    made.parameters = griffe.Parameters(*map(copy.copy, function.parameters))
    for parameter in made.parameters:
        hint = type_of(parameter.name, parameter.annotation, owner, fixed)
        is_optional = parameter.default == "None" and str(parameter.annotation) == "Any"
        parameter.annotation = griffe.ExprBinOp(hint, "|", "None") if is_optional else hint
    made.returns = shown(function.returns, fixed)
    made.overloads = [retyped(overload, owner, fixed) for overload in function.overloads or ()]
    if function.docstring:
        made.docstring = griffe.Docstring(function.docstring.value, parent=made, parser="google")
    return made


def parents_of(kind, fixed):
    """Each base as it is written, its class if it is ours, and what it fixes of its variables."""
    for base in kind.bases:
        parent = target_of(getattr(base, "left", base))
        own = [part for b in getattr(parent, "bases", ()) for part in arguments_of(b)]
        given = zip(filter(is_variable, own), arguments_of(base), strict=False)
        yield base, parent, {variable.name: shown(hint, fixed) for variable, hint in given}


def lineage(kind, fixed):
    yield kind, fixed
    for _, parent, inner in parents_of(kind, fixed):
        if parent:
            yield from lineage(parent, inner)


def bases_of(kind, public, fixed):
    bases = []
    for base, parent, inner in parents_of(kind, fixed):
        if parent and parent.path not in public:
            bases += bases_of(parent, public, inner)
        elif not str(base).startswith("Generic"):
            bases.append(shown(base, fixed))
    return bases


def described(kind, section):
    """The entries of a docstring's `Attributes` or `Args`, by name."""
    text = kind.docstring.value if kind.docstring else ""
    parts = griffe.Docstring(text).parse("google", warnings=False)
    return {entry.name: entry for part in parts if part.kind == section for entry in part.value}


def members_of(kind):
    """The fields and methods to show, from the furthest base's to the class's own."""
    members, hidden = {}, set()
    for owner, fixed in reversed(list(lineage(kind, {}))):
        if owner.name in SHOWN_ONCE and kind.name not in (owner.name, "HouseRule"):
            hidden |= owner.members.keys() - {"__init__"}
            continue
        entries, arguments = described(owner, "attributes"), described(owner, "parameters")
        for name in dict.fromkeys([*owner.members, *entries]):
            own, above = owner.members.get(name), members.get(name)
            if name in hidden or (name.startswith("_") and name not in ("__init__", "__call__")):
                continue
            if own and own.is_function:
                member = retyped(own, owner, fixed)
                if not own.docstring and above and above.docstring:
                    text = above.docstring.value
                    member.docstring = griffe.Docstring(text, parent=member, parser="google")
            else:
                entry, argument = entries.get(name), arguments.get(name)
                member = field_of(owner, fixed, own, above, entry, argument)
            members[name] = member
    if fields := constructor_fields(kind):
        members["__init__"] = constructor(fields, members)
    return members


def field_of(owner, fixed, own, above, entry, argument):
    """A field as one class leaves it. What the class does not say, its base has said."""
    member = copy.copy(own or above or griffe.Attribute(entry.name))
    hint = own and own.annotation
    if entry and entry.annotation:
        hint = griffe.parse_docstring_annotation(entry.annotation, owner.docstring)
    if hint:
        member.annotation = type_of(member.name, hint, owner, fixed)
    elif above:
        member.annotation = above.annotation
    elif "IntFlag" in map(str, owner.bases):
        member.annotation = ExprName(owner.name, owner.parent)
    member.meaning = (
        (entry and entry.description)
        or (own and own.docstring and own.docstring.value)
        or (own and option_doc(own))
        or (above and above.meaning)
        or (argument and argument.description)
        or ""
    )
    # A property has an entry of its own too, as it may have more to say than fits in the table.
    has_entry = "property" in member.labels and member.meaning
    member.docstring = griffe.Docstring(member.meaning, parent=member) if has_entry else None
    return member


def attrs_decorator(kind):
    return next((d for d in kind.decorators if d.callable_path.startswith("attrs.")), None)


def is_field(member):
    is_held = member.is_attribute and "instance-attribute" in member.labels
    return is_held and str(member.annotation) not in ("None", "ClassVar")


def is_from_helper(field):
    """Whether a function of ours makes the field, as `option` does."""
    is_call = is_field(field) and isinstance(field.value, griffe.ExprCall)
    maker = is_call and attrs_decorator(field.parent) and target_of(field.value.function)
    return bool(maker and maker.is_function)


def option_doc(field):
    has_metadata = is_from_helper(field) or "metadata" in keywords_of(field.value)
    return attrs_field(field).metadata.get("doc") if has_metadata else None


def attrs_field(field):
    # Only these classes are imported, since the site is built without the extras.
    return attrs.fields_dict(griffe.dynamic_import(field.parent.path))[field.name]


def constructor_fields(kind):
    """The fields that the constructor takes, if attrs or `NamedTuple` writes it."""
    if "__init__" in kind.members:
        return []
    fields = {}
    for owner, _ in reversed(list(lineage(kind, {}))):
        if attrs_decorator(owner) or "NamedTuple" in map(str, owner.bases):
            for field in filter(is_field, owner.members.values()):
                fields.pop(field.name, None)  # attrs moves a field that is written again.
                fields[field.name] = field
    return list(fields.values())


def accepted(converter, hint):
    """What may be given for a field that has this converter."""
    if arguments_of(converter):  # As `frozenset[int]`.
        return griffe.ExprSubscript(ExprName("Iterable"), arguments_of(hint)[0])
    function = target_of(converter) if isinstance(converter, ExprName) else None
    taken = function.parameters[0].annotation if function and function.is_function else "Any"
    return hint if str(taken) in ("Any", "object") else shown(taken, {})


def constructor(fields, members):
    by_position, by_keyword = [], []
    for field in fields:
        hint = members.get(field.name, field).annotation
        decorator, default = attrs_decorator(field.parent), field.value
        options = keywords_of(decorator and decorator.value)
        if is_from_helper(field):
            made = attrs_field(field)
            default, options = repr(made.default), {"kw_only": made.kw_only, "init": made.init}
        elif str(default).startswith("attrs.field("):
            options |= keywords_of(default)
            default = f"{options['factory']}()" if "factory" in options else options.get("default")
            hint = accepted(options["converter"], hint) if "converter" in options else hint
        elif str(default).startswith("attrs.Factory("):
            default = f"{default.arguments[0]}()"
        if str(options.get("init")) == "False":
            continue
        is_keyword = str(options.get("kw_only")) == "True"
        kind = griffe.ParameterKind["keyword_only" if is_keyword else "positional_or_keyword"]
        (by_keyword if is_keyword else by_position).append(
            griffe.Parameter(field.name.lstrip("_"), annotation=hint, kind=kind, default=default)
        )
    return griffe.Function("__init__", parameters=griffe.Parameters(*by_position, *by_keyword))


def add_table(kind, fields):
    """Put the table of fields after the text and the arguments, and before the rest."""
    if not kind.docstring:
        return
    # A ruleset's own `config` leads its table. Other classes keep their constructor's order.
    leading = () if attrs_decorator(kind) else described(kind, "attributes")
    fields = sorted(fields, key=lambda f: ("property" in f.labels, f.name not in leading))
    rows = [
        griffe.DocstringAttribute(
            field.name,
            annotation=field.annotation,
            description=field.meaning.partition("\n\n")[0] if field.docstring else field.meaning,
        )
        for field in fields
    ]
    sections = [part for part in kind.docstring.parsed if part.kind != "attributes"]
    first = [part for part in sections if part.kind in ("text", "parameters")]
    table = [griffe.DocstringSectionAttributes(rows, title="Fields:")] if rows else []
    kind.docstring.parsed = [*first, *table, *(part for part in sections if part not in first)]
