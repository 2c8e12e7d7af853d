"""Cards, ballots, revocations, the close and the boxes: sections 5 to 8 of protocol.md."""

from collections import namedtuple

from certificates import Certificate
from primitives import H, require, unbase64, verified

Card = namedtuple("Card", "district certificate confirmation_key")


def check_card(record, authority, line):
    name, district = line["card"], line["district"]
    require(any(d["id"] == district for d in record.charter["districts"]), "roll", f"{name}'s district")
    certificate = Certificate(line["certificate"])
    verified(authority.issued(certificate) and certificate.names(record.E, district, name),
             "certificate", f"card {name}")
    record.group.key(line["codeKey"], f"{name}'s code key")
    confirmation_key = record.group.key(line["confirmationKey"], f"{name}'s confirmation key")
    return Card(district, certificate, confirmation_key)


def check_servers(record, check, where, signatures, message):
    require(len(signatures) == len(record.servers), check, f"{where}: not one from each code server")
    for server, signature in zip(record.servers, signatures):
        record.group.check_signature(check, f"{where}, {server}", signature, message, record.keys[server])


def check_ballot(record, card, line):
    """Returns b and the ciphertext."""
    group, E, ballot = record.group, record.E, line["ballot"]
    name = ballot["card"]
    where = f"card {name}"
    c1 = group.key(ballot["c1"], f"c1 of {where}")
    c2 = group.element(unbase64(ballot["c2"]), f"c2 of {where}")
    group.check_schnorr("ballot-proof", where, ballot["proof"], "ballot", [E, name, c2], c1, 256)
    require(len(ballot["annexes"]) == len(record.servers), "ballot", f"{where}: the number of annexes")
    b = H("ballot", E, name, ballot["c1"], ballot["c2"], ballot["proof"], ballot["annexes"])
    verified(card.certificate.has_signed(bytes.fromhex(b), unbase64(ballot["signature"])),
             "ballot-signature", where)
    check_servers(record, "acceptance", where, line["acceptances"], ["acceptance", E, b])
    group.check_signature("confirmation", where, line["confirmation"], ["confirmation", E, b],
                          card.confirmation_key)
    return b, (c1, c2)


def check_close(record):
    close = record.only("close")
    kinds = ("amendment", "revocation", "cards")
    for entry in record.all(*kinds):
        # `changes` does not cover what comes later, so that must not touch the count.
        require(entry.number < close.number or entry.body.get("change", {}).get("type") == "notice",
                "changes", f"line {entry.number} comes after the close")
    ids = [[e.id for e in record.all(kind) if e.number < close.number] for kind in kinds]
    verified(close.body["changes"] == H("changes", record.E, ids), "changes", "the close names others")
    return close.id


def check_boxes(record):
    """Returns the boxes' hash and each district's ciphertexts."""
    authority = Certificate(record.charter["cardAuthority"])
    verified(authority.issued(authority), "certificate", "the card authority")
    cards, cast, revoked, replaceable = {}, {}, set(), set()
    for entry in record.all("roll", "cards", "revocation", "ballots", "list"):
        if entry.kind in ("roll", "cards"):
            for line in record.lines(entry):
                require(line["card"] not in cards, "roll", f"{line['card']} appears twice")
                cards[line["card"]] = check_card(record, authority, line)
                if "replaces" in line:
                    old = line["replaces"]
                    require(old in replaceable and cards[old].district == line["district"],
                            "roll", f"{old} cannot be replaced")
                    replaceable.remove(old)
        elif entry.kind == "revocation":
            for item in entry.body["cards"]:
                name = item["card"]
                require(name in cards and name not in cast, "revocation", f"{name} is unknown or has voted")
                check_servers(record, "revocation", f"card {name}", item["signatures"],
                              ["revocation", record.E, name])
                if entry.body["reason"] == "paper":
                    replaceable.discard(name)
                elif name not in revoked:
                    replaceable.add(name)
                revoked.add(name)
        else:
            for line in record.lines(entry):
                name = line["ballot"]["card"]
                require(name in cards, "ballot", f"{name} is not on the roll")
                b, ciphertext = check_ballot(record, cards[name], line)
                cast.setdefault(name, {})[b] = ciphertext

    boxes = {district["id"]: [] for district in record.charter["districts"]}
    for name in sorted(cast):
        if name not in revoked and len(cast[name]) == 1:
            boxes[cards[name].district].append((name, *cast[name]))
    sealed = H("boxes", record.E, check_close(record), list(boxes.items()))
    for seal in record.one_each("seal", record.servers):
        verified(seal.body["boxes"] == sealed, "seal", f"{seal.author} sealed other boxes")
    return sealed, {district: [cast[name][b] for name, b in box] for district, box in boxes.items()}
