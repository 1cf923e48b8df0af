"""What a roster's column headings mean."""

from plagweb.courses.importing.people import words

_HEADINGS = {
    "name": "name, full name, student, student name, display name, learner, pupil, participant, "
    "vollständiger Name, nom complet, nombre completo, naam, namn",
    "first": "first name, first, given name, given names, forename, Vorname, prénom, nombre, "
    "voornaam, förnamn",
    "last": "last name, last, surname, family name, Nachname, nom, nom de famille, apellido, apellidos, "
    "apellido(s), achternaam, efternamn",
    "email": "email, email address, mail, student email, E-Mail-Adresse, adresse de courriel, courriel, "
    "dirección de correo, correo electrónico, e-mailadres, e-postadress",
    "username": "username, user, login, login id, SIS login id, Benutzername, Anmeldename",
    "student": "student id, student number, student no, id number, SIS user id, OrgDefinedId, Matrikelnummer",
    "id": "id",
    "moodle": "identifier",
    "groups": "group, groups, group name, team, Gruppe, Gruppen, groupe, groupes, grupo, grupos",
}
_FIELDS = {
    "".join(words(heading)): field for field, known in _HEADINGS.items() for heading in known.split(",")
}
IDENTIFYING = frozenset({"name", "first", "last", "email", "username"})


def field_of(heading: str) -> str | None:
    return _FIELDS.get("".join(words(heading))) if len(heading) < 50 else None
