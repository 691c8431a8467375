"""The words that a sheet may use, in English, Spanish, French, German and Portuguese."""

import re

from boardrace.config.sheet import keyword
from boardrace.config.special_spelling import KEYS, SQUARE_WORDS
from boardrace.games.written.jumps import KINDS, Kind


def _meanings(**spellings: str) -> dict[str, str]:
    return {keyword(word): key for key, words in spellings.items() for word in words.split(",")}


_SQUARE = (*SQUARE_WORDS, "squares", "position", "casilla", "case", "feld", "casa")
_KINDS = {
    **KINDS,
    **_meanings(
        ladders="escalera, escaleras, échelle, échelles, Leiter, Leitern, escada, escadas",
        snakes="serpiente, serpientes, serpent, serpents, Schlange, Schlangen, cobra, cobras, "
        "serpente, serpentes",
    ),
}
_ENDS = _meanings(
    start="from, start, origin, desde, de, inicio, origen, salida, début, départ, depuis, von, "
    "Anfang, origem, partida",
    end="to, end, destination, target, finish, hasta, a, fin, destino, llegada, vers, arrivée, "
    "jusqu'à, nach, bis, zu, Ziel, Ende, para, até, fim, chegada",
    head="head, cabeza, tête, Kopf, cabeça",
    tail="tail, cola, queue, Schwanz, cauda",
    bottom="bottom, foot",
    top="top",
)
_COLUMNS = {
    **dict.fromkeys(_SQUARE, "square"),
    **KEYS,
    **_meanings(
        square="casillas, cases, Felder, casas",
        type="type, kind, snake or ladder, ladder or snake, tipo, Typ, Art",
        **{key: key for key in ("safe", "trap", "move_again", "icon")},
        label="etiqueta, étiquette, libellé, Beschriftung, rótulo",
        colour="couleur, Farbe, cor",
        go_to="ir a, aller à, gehe zu, ir para",
        move="mover, avanzar, avancer, déplacement, ziehen, vorrücken, avançar",
        miss_turns="lost turns, missed turns, turnos perdidos, pierde turno, tours perdus, "
        "passer un tour, aussetzen, Runden aussetzen, perde a vez, rodadas perdidas, "
        "jogadas perdidas",
        roll_again="tirar otra vez, tira otra vez, volver a tirar, rejouer, relancer, "
        "nochmal würfeln, noch einmal würfeln, jogar de novo, jogar novamente",
        question="pregunta, preguntas, Frage, Fragen, pergunta, perguntas, questão",
        answer="respuesta, respuestas, solución, réponse, réponses, Antwort, Antworten, Lösung, "
        "resposta, respostas, solução",
    ),
}
_NOTES = re.compile(
    "note|nota|notiz|comment|coment|kommentar|remar|bemerkung|observa|descri|beschreibung|hint"
    "|topic|subject|categor|difficulty|author|source"
    "|^(|no|nr|n|id|index|number|numero|nummer|questionn(o|umber)|(drawn|written|added|made)by"
    "|name|nombre|nom|nome|tema|theme|thema|points|level|date|size|length|distance)$"
)
_KIND = "|".join(word for word in _KINDS if len(word) > 1)
# Such as "Ladder from", "Start square", "Case d'arrivée" and "Tête du serpent".
_END = re.compile(
    f"(?:(?:{'|'.join(_SQUARE)})(?:de?)?)?({_KIND})?({'|'.join(_ENDS)})"
    f"(?:(?:of|de|dela|del|du|da|der)?({_KIND}))?(?:{'|'.join(_SQUARE)})?"
)

SETTINGS = _meanings(
    squares="cells, tiles, spaces, grid, number of squares, total squares, casillas, cases, "
    "Felder, casas, tamaño, taille, Größe, tamanho",
    columns="width, columnas, colonnes, Spalten, colunas",
    rows="height, filas, lignes, Zeilen, linhas",
    dice="dice, dado, dé, Würfel",
)
"""Other names for keys, in a row such as `Felder;30`."""

ABOUT_THE_SHEET = _meanings(
    title="name, title, author, by, date, year, class, grade, group, room, level, page, sheet, "
    "version, week, id, board, created, updated, exported, printed, generated, draft, note, "
    "notes, source, total, curso, clase, fecha, classe, année, Klasse, Datum, turma, ano"
).keys()
"""Words that make a title of what looks like a setting, such as `Class: 5`."""


def kind_of(cell: str) -> Kind | None:
    return KINDS.get(_KINDS.get(word := keyword(cell), word))


def heading(cell: str) -> tuple[Kind | None, str] | None:
    """The kind of jump that a column is for, if it is for one, and what the column holds."""
    word = keyword(cell)
    if word in _COLUMNS:
        return None, _COLUMNS[word]
    if match := _END.fullmatch(word):
        return kind_of(match[1] or match[3] or ""), _ENDS[match[2]]
    return (None, "notes") if _NOTES.search(word) else None
