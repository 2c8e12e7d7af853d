"""The trustees' decryptions, checked and combined: section 8 of protocol.md."""

from math import factorial, prod

from primitives import digest, integer, pieces, require


def lot_base(record, contest):
    hashes = b"".join(digest("lot-base", i, record.E, contest) for i in range(record.group.size // 32 + 1))
    return pow(integer(hashes), 2, record.group.p)


def check_factors(record, entry, Y, end, bases):
    group, who = record.group, entry.author
    data = record.file(entry.body["factors"])
    require(entry.body["input"] == end, "decryption", f"{who}: its input is not the chain's end")
    require(len(data) == len(bases) * group.size, "decryption", f"{who}: the number of factors")
    factors = [group.element(piece, f"a factor of {who}") for piece in pieces(data, group.size)]
    context = [record.E, who, end]
    seed = digest("decryption-seed", context, group.name, Y, bases, factors)
    weights = [integer(digest("decryption-weight", seed, i)[:16]) for i in range(len(bases))]
    equations = [(Y, group.g), (group.product(zip(factors, weights)), group.product(zip(bases, weights)))]
    group.check_proof("decryption", who, entry.body["proof"], "decryption", context + [seed], equations, None)
    return factors


def decrypt(record, Y, end, boxes, contests):
    """Returns each opened box's plaintexts."""
    group = record.group
    bases = [c1 for box in boxes.values() for c1, _ in box] + [lot_base(record, c) for c in contests]
    factors = {record.trustees.index(e.author) + 1: check_factors(record, e, Y[e.author], end, bases)
               for e in record.all("decryption")}
    require(len(factors) >= record.threshold, "decryption", "fewer than the threshold")
    J = list(factors)[:record.threshold]
    delta = factorial(len(record.trustees))
    exponents = {j: delta * prod(i for i in J if i != j) // prod(i - j for i in J if i != j) for j in J}
    inverses = (group.product((factors[j][i], -exponents[j]) for j in J) for i in range(len(bases)))
    return {district: [c2 * next(inverses) % group.p for _, c2 in box] for district, box in boxes.items()}
