// A UUID is its lower-case text.
const $uuidSyntax = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}(?![\s\S])/;

// Java also takes groups that are too short or too long.
function $parseUuid(text) {
  if ($uuidSyntax.test(text)) return text;
  if (text.length > 36) $throw("java.lang.IllegalArgumentException", "UUID string too large");
  const groups = text.split("-");
  if (groups.length !== 5) $throw("java.lang.IllegalArgumentException", `Invalid UUID string: ${text}`);
  return [8, 4, 4, 4, 12].map((width, i) => $hexDigits($parseSigned(groups[i], 16, 9223372036854775808)).slice(0 - width)).join("-");
}

function $hexDigits(value) {
  return $unsignedText(value, 64, 16).padStart(16, "0");
}

function $uuid(most, least) {
  const high = $hexDigits(most);
  const low = $hexDigits(least);
  return `${high.slice(0, 8)}-${high.slice(8, 12)}-${high.slice(12)}-${low.slice(0, 4)}-${low.slice(4)}`;
}

// Half 0 is the more significant.
function $uuidHalf(uuid, half) {
  return $parseUnsigned(uuid.replaceAll("-", "").slice(16 * half, 16 * half + 16), 16, 64);
}

// Java compares the halves as signed numbers.
function $compareUuids(a, b) {
  if (a === b) return 0;
  const half = a.slice(0, 18) === b.slice(0, 18) ? 1 : 0;
  return $uuidHalf(a, half) < $uuidHalf(b, half) ? -1 : 1;
}

// The constants of MD5, which RFC 1321 derives from the sine.
const $md5Sines = [
  0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
  0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
  0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
  0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
  0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
  0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
  0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
  0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
];

const $md5Shifts = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];

// Gives the digest's 16 bytes, without a sign.
function $md5(bytes) {
  const words = new Array((((bytes.length + 8) >> 6) + 1) * 16).fill(0);
  [...bytes, 0x80].forEach((byte, i) => (words[i >> 2] = words[i >> 2] | ((byte & 0xff) << ((i & 3) * 8))));
  words[words.length - 2] = bytes.length * 8;
  let digest = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
  for (let block = 0; block < words.length; block = block + 16) {
    let [a, b, c, d] = digest;
    for (let i = 0; i < 64; i = i + 1) {
      const round = i >> 4;
      const mixed = round === 0 ? (b & c) | (~b & d) : round === 1 ? (d & b) | (~d & c) : round === 2 ? b ^ c ^ d : c ^ (b | ~d);
      const word = (round === 0 ? i : round === 1 ? 5 * i + 1 : round === 2 ? 3 * i + 5 : 7 * i) & 15;
      const sum = (a + mixed + $md5Sines[i] + words[block + word]) | 0;
      const shift = $md5Shifts[round * 4 + (i & 3)];
      [a, d, c, b] = [d, c, b, (b + ((sum << shift) | (sum >>> (32 - shift)))) | 0];
    }
    digest = [a, b, c, d].map((part, i) => (part + digest[i]) | 0);
  }
  return digest.flatMap((part) => [0, 8, 16, 24].map((bits) => (part >> bits) & 0xff));
}

// Version 3, in the variant of RFC 4122.
function $nameUuid(bytes) {
  const digest = $md5(bytes);
  digest[6] = (digest[6] & 0x0f) | 0x30;
  digest[8] = (digest[8] & 0x3f) | 0x80;
  return digest.map((byte, i) => `${[4, 6, 8, 10].includes(i) ? "-" : ""}${$radixText(byte, 16).padStart(2, "0")}`).join("");
}
