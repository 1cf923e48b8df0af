"""Recognises a class download and sorts its files into submissions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from detection.reading.archive import Member, is_junk
from plagweb.courses.importing import platforms
from plagweb.courses.importing.folders import plain_uploads
from plagweb.courses.importing.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, TEAMS, Platform
from plagweb.courses.importing.uploads import Layout, LeftOut, Person, Piece, Upload, grouped, shared_start


def recognise(entries: Iterable[Member]) -> Layout:
    """Every entry ends up in one upload or among the skipped. The same entries give the same order."""
    ordered = sorted(entries, key=lambda member: member.path)
    skipped = [LeftOut(m.path, "This is a system file.") for m in ordered if is_junk(m.path)]
    members = [member for member in ordered if not is_junk(member.path)]
    platform = _platform_of(members)
    pieces, strays = {}, []
    for position, member in enumerate(members):
        if platform and (found := platform.pattern.search(member.path)):
            described = platform.describe(found, member)
            if isinstance(described, LeftOut):
                skipped.append(described)
            else:
                pieces[position] = described
        elif platform is BRIGHTSPACE and member.path.rpartition("/")[2] == "index.html":
            skipped.append(LeftOut(member.path, "This is Brightspace's list of the submissions."))
        else:
            strays.append(member)
    if platform is BLACKBOARD:
        pieces = _with_blackboard_owners(pieces, members)
    outdated = _outdated(pieces)
    skipped += [LeftOut(members[position].path, "A later attempt replaces it.") for position in outdated]
    current = [piece for position, piece in pieces.items() if position not in outdated]
    uploads = _uploads(current) + plain_uploads(strays)
    return Layout(platform.name if platform else "", tuple(uploads), tuple(skipped))


def _platform_of(members: Sequence[Member]) -> Platform | None:
    for platform in (MOODLE, BLACKBOARD, BRIGHTSPACE, TEAMS):
        if any(platform.pattern.search(member.path) for member in members):
            return platform
    return CANVAS if _is_canvas(members) else None


def _is_canvas(members: Sequence[Member]) -> bool:
    """Its names are as plain as "essay_2026_10_jane.docx", so the download as a whole has to fit."""
    names = [found for member in members if (found := CANVAS.pattern.search(member.path))]
    attachments = [found["attachment"] for found in names if found["attachment"]]
    return 2 * len(names) > len(members) and len(set(attachments)) == len(attachments)


def _with_blackboard_owners(pieces: dict[int, Piece], members: Sequence[Member]) -> dict[int, Piece]:
    """Splits "title_username" by the receipt, or else by the title that all the names share."""
    entries = [(found, m) for m in members if (found := BLACKBOARD.pattern.search(m.path))]
    title = shared_start([found["prefix"] for found, _ in entries], "_")
    owners = {
        found["prefix"]: Person(username=found["prefix"][len(title) :].lstrip("_")) for found, _ in entries
    }
    for found, member in entries:
        if not found["file"] and (owner := platforms.receipt_owner(member)):
            owners[found["prefix"]] = owner
    return {
        position: replace(piece, owner=owners[piece.owner.username], task=piece.owner.username)
        for position, piece in pieces.items()
    }


def _outdated(pieces: dict[int, Piece]) -> dict[int, Piece]:
    outdated: dict[int, Piece] = {}
    for rivals in grouped(pieces.items(), lambda item: (item[1].owner, item[1].task, item[1].slot)):
        latest = max(piece.attempt for _, piece in rivals)
        outdated |= {position: piece for position, piece in rivals if piece.attempt != latest}
    return outdated


def _uploads(pieces: Sequence[Piece]) -> list[Upload]:
    owners = {piece.owner for piece in pieces}
    # Blind marking calls everybody "Participant", in the site's language.
    blind = len({owner.name for owner in owners}) == 1 and all(" " not in owner.name for owner in owners)
    uploads = []
    for own in grouped(pieces, lambda piece: (piece.owner, piece.task)):
        owner = own[0].owner
        label = owner.name or owner.username
        if blind and owner.ids and owner.ids[0].startswith("moodle:"):
            label, owner = f"{label} {owner.ids[0].removeprefix('moodle:')}", replace(owner, name="")
        handed_in = max((piece.handed_in for piece in own if piece.handed_in), default=None)
        uploads.append(Upload(label, tuple(piece.file for piece in own), (owner,), handed_in))
    return uploads
