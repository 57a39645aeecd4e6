// Checks a hints.bin, and unpacks it into its header and its data.

/** @import {Header, Inflate} from "../puzzlebase.js" */

const MAGIC = "PZBHINTS";
const VERSION = 2;
const HEAD_BYTES = 28;
/** Engines limit the arguments of a call, so a long header is decoded in pieces of this size. */
const PIECE_BYTES = 4096;

/**
 * @param {ArrayBuffer | Uint8Array} file
 * @param {Inflate} [inflate]
 * @returns {Promise<{header: Header, data: Uint8Array}>}
 */
export async function unpack(file, inflate = inflateByStream) {
  if (typeof inflate !== "function") throw badInflate();
  const inflated = await inflate(checked(file).slice(HEAD_BYTES));
  if (inflated?.byteLength === undefined) throw badInflate();
  const body = new Uint8Array(inflated);
  const lineEnd = body.indexOf(10);
  if (lineEnd < 0 || body[0] !== "{".charCodeAt(0)) throw badInflate();
  return { header: JSON.parse(ascii(body.subarray(0, lineEnd))), data: body.subarray(lineEnd + 1) };
}

function badInflate() {
  return new TypeError("inflate must be a function from zlib bytes to the inflated bytes");
}

/** @type {Inflate} */
function inflateByStream(bytes) {
  if (typeof DecompressionStream === "undefined") {
    throw new Error("this engine has no DecompressionStream; call openHints(bytes, { inflate })");
  }
  const packed = new Blob([new Uint8Array(bytes)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** The text of some ASCII bytes. React Native has no TextDecoder. @param {Uint8Array} bytes */
function ascii(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    text += String.fromCharCode(...bytes.subarray(at, at + PIECE_BYTES));
  }
  return text;
}

/** A copy of the file's bytes, if it is whole. @param {ArrayBuffer | Uint8Array} file */
function checked(file) {
  if (file?.byteLength === undefined) throw new TypeError("give an ArrayBuffer or a Uint8Array");
  const bytes = new Uint8Array(file);
  /** @param {string} fault */
  const refusal = (fault) => new Error(`the hints file ${fault}`);
  if (!MAGIC.startsWith(ascii(bytes.subarray(0, MAGIC.length)))) {
    throw refusal("is not from `puzzlebase export`; check its address");
  }
  if (bytes.length < HEAD_BYTES) throw refusal("is cut short; fetch it again");
  const head = new DataView(bytes.buffer);
  const [version, length, checksum] = [8, 12, 16].map((at) => head.getUint32(at, true));
  if (version > VERSION) {
    throw refusal(`has the newer format ${version}; use the puzzlebase.js exported with it`);
  }
  if (bytes.length < length) {
    throw refusal(`is cut short, at ${bytes.length} of ${length} bytes; fetch it again`);
  }
  if (version < 1 || bytes.length > length || crc32(bytes.subarray(20)) !== checksum) {
    throw refusal("is damaged; fetch or export it again");
  }
  return bytes;
}

/** The checksum of zip and PNG. @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ table[(crc ^ byte) & 255], -1) >>> 0;
}
