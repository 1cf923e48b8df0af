"""Class downloads and rosters from learning platforms, as plain data. Nothing here touches Django."""

from plagweb.courses.importing.layouts import recognise
from plagweb.courses.importing.people import Proposal, already_listed, propose
from plagweb.courses.importing.rosters import RosterError, read_roster
from plagweb.courses.importing.uploads import Layout, LeftOut, Person, Upload

__all__ = [
    "Layout",
    "LeftOut",
    "Person",
    "Proposal",
    "RosterError",
    "Upload",
    "already_listed",
    "propose",
    "read_roster",
    "recognise",
]
