"""Just enough DER, X.509 and RSASSA-PSS (RFC 8017) for section 5 of protocol.md."""

from primitives import integer, require, sha256, u32, unbase64

O, OU, CN = b"\x55\x04\x0a", b"\x55\x04\x0b", b"\x55\x04\x03"


def split(data):
    """The DER values in `data`, each as (all its bytes, its content)."""
    values = []
    while data:
        start, length = 2, data[1]
        if length & 0x80:
            start += length & 0x7F
            length = integer(data[2:start])
        require(start + length <= len(data), "encoding", "a certificate is cut short")
        values.append((data[:start + length], data[start:start + length]))
        data = data[start + length:]
    return values


def inside(data):
    return [content for _, content in split(data)]


class Certificate:
    def __init__(self, text):
        [body] = inside(unbase64(text))
        (self.signed, fields), _, (_, signature) = split(body)
        _, _, _, issuer, _, subject, key_info, _ = inside(fields)
        self.issuer, self.subject = (
            [tuple(inside(pair)) for part in inside(name) for pair in inside(part)]
            for name in (issuer, subject))
        # A bit string starts with its count of unused bits.
        self.signature = signature[1:]
        [key] = inside(inside(key_info)[1][1:])
        self.modulus, exponent = map(integer, inside(key))
        require(self.modulus.bit_length() == 2048 and exponent == 65537, "certificate", "its RSA key")

    def issued(self, other):
        return other.issuer == self.subject and self.has_signed(other.signed, other.signature)

    def names(self, election, district, card):
        return self.subject == [(O, election.encode()), (OU, district.encode()), (CN, card.encode())]

    def has_signed(self, message, signature):
        if len(signature) != 256 or integer(signature) >= self.modulus:
            return False
        encoded = pow(integer(signature), 65537, self.modulus).to_bytes(256, "big")
        masked, hashed, trailer = encoded[:223], encoded[223:255], encoded[255]
        mask = b"".join(sha256(hashed + u32(i)) for i in range(7))[:223]
        padding, salt = divmod(integer(masked) ^ integer(mask) % 2 ** (8 * 223 - 1), 2 ** 256)
        return (trailer == 0xBC and padding == 1
                and hashed == sha256(bytes(8) + sha256(message) + salt.to_bytes(32, "big")))
