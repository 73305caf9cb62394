// Encrypts one connection to the laptop. web/encryption.py is the other end, and has the design.
//
// A page that came by plain HTTP gets no crypto.subtle, so X25519 (RFC 7748) and
// ChaCha20-Poly1305 (RFC 8439) are written out here. BigInt's running time depends on its values,
// which is one reason why no key outlives its connection.

export const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const SPACE = 32;

const CURVE_PRIME = (1n << 255n) - 19n;
const BASE_POINT = bytesOf(9n, KEY_BYTES);
const POLY_PRIME = (1n << 130n) - 5n;
const POLY_CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const CHACHA_CONSTANT = new TextEncoder().encode("expand 32-byte k");

export function newKeyPair() {
  const privateKey = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return { privateKey, publicKey: x25519(privateKey, BASE_POINT) };
}

/** The page's keys for one connection. */
export class Cipher {
  /**
   * @param {Uint8Array} privateKey
   * @param {Uint8Array} laptopKey
   */
  constructor(privateKey, laptopKey) {
    const keys = seal(x25519(privateKey, laptopKey), nonceOf(0), new Uint8Array(2 * KEY_BYTES));
    this.outgoing = keys.slice(0, KEY_BYTES);
    this.incoming = keys.slice(KEY_BYTES, 2 * KEY_BYTES);
    this.laptopKey = laptopKey;
    this.sent = 0;
    this.received = 0;
  }

  /**
   * Encrypt a value as JSON, behind the laptop's key, which names the connection.
   * @param {unknown} value
   * @param {number} size The JSON is padded to this, or to a multiple if it is longer.
   */
  encrypt(value, size) {
    const json = new TextEncoder().encode(JSON.stringify(value));
    const padded = new Uint8Array(Math.ceil(json.length / size) * size).fill(SPACE);
    padded.set(json);
    const nonce = nonceOf(++this.sent);
    return joined(this.laptopKey, nonce, seal(this.outgoing, nonce, padded));
  }

  /**
   * Decrypt the laptop's next message. Throws if it is any other.
   * @param {Uint8Array} message
   */
  decrypt(message) {
    const json = unseal(this.incoming, nonceOf(++this.received), message.subarray(NONCE_BYTES));
    return JSON.parse(new TextDecoder().decode(json));
  }
}

/**
 * Multiply a point of Curve25519 by a scalar, with the Montgomery ladder.
 * @param {Uint8Array} scalar
 * @param {Uint8Array} point
 */
export function x25519(scalar, point) {
  const k = (BigInt.asUintN(254, numberOf(scalar)) & ~7n) | (1n << 254n);
  const u = BigInt.asUintN(255, numberOf(point));
  // Two multiples of the point, as [x, z], that always differ by the point itself.
  const ladder = [
    [1n, 0n],
    [u, 1n],
  ];
  for (let place = 254n; place >= 0n; place--) {
    const bit = Number((k >> place) & 1n);
    const [[x2, z2], [x3, z3]] = [ladder[bit], ladder[1 - bit]];
    const aa = (x2 + z2) ** 2n % CURVE_PRIME;
    const bb = (x2 - z2) ** 2n % CURVE_PRIME;
    const da = ((x3 - z3) * (x2 + z2)) % CURVE_PRIME;
    const cb = ((x3 + z3) * (x2 - z2)) % CURVE_PRIME;
    const e = aa - bb;
    ladder[bit] = [(aa * bb) % CURVE_PRIME, (e * (aa + 121665n * e)) % CURVE_PRIME];
    ladder[1 - bit] = [(da + cb) ** 2n % CURVE_PRIME, (u * (da - cb) ** 2n) % CURVE_PRIME];
  }
  const [x, z] = ladder[0];
  return bytesOf((((x * inverse(z)) % CURVE_PRIME) + CURVE_PRIME) % CURVE_PRIME, KEY_BYTES);
}

/**
 * Invert a number in the curve's field, by Fermat's little theorem.
 * @param {bigint} number
 */
function inverse(number) {
  let result = 1n;
  for (const bit of (CURVE_PRIME - 2n).toString(2)) {
    result = (result * result * (bit === "1" ? number : 1n)) % CURVE_PRIME;
  }
  return result;
}

/**
 * Encrypt with ChaCha20-Poly1305 and no associated data. The tag comes last.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} plain
 */
export function seal(key, nonce, plain) {
  const encrypted = chacha20(key, nonce, 1, plain);
  return joined(encrypted, tagOf(key, nonce, encrypted));
}

/**
 * Decrypt what `seal` made. Throws if it has been changed.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} sealed
 */
export function unseal(key, nonce, sealed) {
  const encrypted = sealed.subarray(0, -TAG_BYTES);
  const differences = tagOf(key, nonce, encrypted).filter(
    (byte, at) => byte !== sealed[encrypted.length + at],
  );
  if (differences.length) throw new Error("This message is not the laptop's.");
  return chacha20(key, nonce, 1, encrypted);
}

/**
 * Compute the Poly1305 tag of the encrypted bytes, filled out to whole blocks, and their length.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} encrypted
 */
function tagOf(key, nonce, encrypted) {
  const oneTimeKey = chacha20(key, nonce, 0, new Uint8Array(KEY_BYTES));
  const r = numberOf(oneTimeKey.subarray(0, 16)) & POLY_CLAMP;
  const lengths = bytesOf(BigInt(encrypted.length) << 64n, 16);
  const blocks = viewOf(joined(encrypted, new Uint8Array(-encrypted.length & 15), lengths));
  let sum = 0n;
  for (let at = 0; at < blocks.byteLength; at += 16) {
    const block = blocks.getBigUint64(at, true) | (blocks.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + (1n << 128n)) * r) % POLY_PRIME;
  }
  return bytesOf(sum + numberOf(oneTimeKey.subarray(16)), TAG_BYTES);
}

/**
 * XOR the data with ChaCha20's key stream, from the block numbered `counter` on.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {number} counter
 * @param {Uint8Array} data
 */
export function chacha20(key, nonce, counter, data) {
  const start = viewOf(joined(CHACHA_CONSTANT, key, bytesOf(BigInt(counter), 4), nonce));
  const state = Int32Array.from({ length: 16 }, (_, word) => start.getInt32(4 * word, true));
  const mixed = new Int32Array(16);
  const result = new Uint8Array(data.length);
  for (let first = 0; first < data.length; first += 64, state[12]++) {
    mixed.set(state);
    for (let round = 0; round < 10; round++) {
      for (let n = 0; n < 4; n++) quarterRound(mixed, n, 4 + n, 8 + n, 12 + n);
      for (let n = 0; n < 4; n++) {
        quarterRound(mixed, n, 4 + ((n + 1) % 4), 8 + ((n + 2) % 4), 12 + ((n + 3) % 4));
      }
    }
    for (let n = 0; n < 64 && first + n < data.length; n++) {
      result[first + n] = data[first + n] ^ ((mixed[n >> 2] + state[n >> 2]) >> (8 * (n % 4)));
    }
  }
  return result;
}

/** @type {(words: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(words, a, b, c, d) {
  words[a] += words[b];
  words[d] = rotated(words[d] ^ words[a], 16);
  words[c] += words[d];
  words[b] = rotated(words[b] ^ words[c], 12);
  words[a] += words[b];
  words[d] = rotated(words[d] ^ words[a], 8);
  words[c] += words[d];
  words[b] = rotated(words[b] ^ words[c], 7);
}

/** @type {(word: number, bits: number) => number} */
function rotated(word, bits) {
  return (word << bits) | (word >>> (32 - bits));
}

/** @param {number} number */
function nonceOf(number) {
  return bytesOf(BigInt(number) << 32n, NONCE_BYTES);
}

/** @param {Uint8Array} bytes The least significant first, as everywhere here. */
function numberOf(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}

/** @type {(number: bigint, length: number) => Uint8Array} */
function bytesOf(number, length) {
  return Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 0xffn));
}

/** @param {...Uint8Array} parts */
function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {Uint8Array} bytes */
function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** @param {Uint8Array} bytes */
export function hexOf(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
