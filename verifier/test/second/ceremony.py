"""Deals, the manifest and drills: section 4 of protocol.md."""

from math import factorial

from primitives import require, verified


def check_ceremony(record):
    """Returns the election key y and each trustee's Y."""
    group, manifest = record.group, record.only("manifest")
    deals, joins = record.one_each("deal", record.trustees), record.one_each("join", record.servers)
    dealt = []
    for deal in deals:
        commitments = [group.key(c, f"a commitment of {deal.author}") for c in deal.body["commitments"]]
        require(len(commitments) == record.threshold, "deal", f"{deal.author}: the number of commitments")
        group.check_schnorr("deal", deal.author, deal.body["proof"],
                            "deal", [record.fingerprint, deal.author], commitments[0], None)
        for envelope in deal.body["envelopes"]:
            group.key(envelope["ephemeral"], f"an envelope of {deal.author}")
        dealt.append(commitments)
    for join in joins:
        for key in join.body["codeKeys"]:
            group.key(key, f"a code key of {join.author}")

    require([manifest.body["deals"], manifest.body["joins"]] == [[e.id for e in es] for es in (deals, joins)],
            "manifest", "it names other deals or joins")
    A = [group.product((c, 1) for c in column) for column in zip(*dealt)]
    y = group.key(manifest.body["electionKey"], "the election key")
    verified(y == pow(A[0], factorial(len(deals)), group.p), "election-key", "it is not the one dealt")
    record.one_each("endorsement", record.trustees + record.servers)

    Y = {trustee: group.product((a, j ** k) for k, a in enumerate(A))
         for j, trustee in enumerate(record.trustees, 1)}
    for drill in record.all("drill"):
        length, head, where = drill.body["length"], drill.body["head"], f"line {drill.number}"
        require(manifest.number <= length < drill.number and head == record.heads[length],
                "drill", f"{where}: its head")
        group.check_schnorr("drill", where, drill.body["proof"],
                            "drill", [record.E, drill.author, head], Y[drill.author], None)
    return y, Y
