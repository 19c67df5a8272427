"""Click's own messages, in French."""

import sys

_MESSAGES = {
    "Usage:": "Utilisation :",
    "Positional arguments": "Arguments ",
    "Options": "Options ",
    "Commands": "Commandes ",
    "Missing command.": "Il manque la commande.",
    "Show this message and exit.": "Affiche cette aide.",
    "Error: {message}": "Erreur : {message}",
    "Try '{command} {option}' for help.": "Pour obtenir de l’aide : {command} {option}",
    "default: {default}": "par défaut : {default}",
    "required": "obligatoire",
    "Got unexpected extra argument ({args})": "Argument en trop : {args}",
    "Got unexpected extra arguments ({args})": "Arguments en trop : {args}",
    "Option {name!r} does not take a value.": "L’option {name} ne prend pas de valeur.",
    "Option {name!r} requires an argument.": "L’option {name} attend une valeur.",
    "Option {name!r} requires {nargs} arguments.": "L’option {name} attend {nargs} valeurs.",
    "Did you mean {possibility}?": "Vouliez-vous dire {possibility} ?",
    "(Did you mean one of: {possibilities}?)": "Vouliez-vous dire l’une de celles-ci : {possibilities} ?",
    "(Possible options: {possibilities})": "Vouliez-vous dire l’une de celles-ci : {possibilities} ?",
    "Missing argument": "Il manque l’argument",
    "Missing option": "Il manque l’option",
    "Missing parameter": "Il manque le paramètre",
    "No such option {name!r}.": "L’option {name} n’existe pas.",
    "No such option: {name}": "L’option {name} n’existe pas.",
    "Invalid value: {message}": "Valeur incorrecte : {message}",
    "Invalid value for {param_hint}: {message}": "Valeur incorrecte pour {param_hint} : {message}",
    "Choose from:\n\t{choices}": "Au choix :\n\t{choices}",
    "{value!r} is not {choice}.": "« {value} » n’est pas {choice}.",
    "{value!r} is not one of {choices}.": "« {value} » ne fait pas partie de {choices}.",
    "{value} is not in the range {range}.": "{value} est hors des limites ({range}).",
    "{value!r} is not a valid {number_type}.": "« {value} » n’est pas un nombre qui convient ici.",
    "file": "fichier",
    "directory": "dossier",
    "path": "chemin",
    "{name} {filename!r} is a file.": "« {filename} » est un fichier, pas un dossier.",
    "{name} {filename!r} is a directory.": "« {filename} » est un dossier, pas un fichier.",
    "{name} {filename!r} is not readable.": "« {filename} » ne peut pas être lu.",
    "{name} {filename!r} is not writable.": "« {filename} » ne peut pas être modifié.",
    "{name} {filename!r} does not exist.": "« {filename} » n’existe pas.",
}


def _one(message: str) -> str:
    return _MESSAGES.get(message, message)


def _counted(singular: str, plural: str, count: int) -> str:
    return _one(singular if count == 1 else plural)


def translate_click() -> None:
    """Click asks gettext, which follows the locale; Marelle speaks French in any locale."""
    for name in ("core", "decorators", "exceptions", "formatting", "parser", "types"):
        vars(sys.modules[f"click.{name}"]).update(_=_one, ngettext=_counted)
