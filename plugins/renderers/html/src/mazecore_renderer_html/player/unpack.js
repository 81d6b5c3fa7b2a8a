// Reading the tables that packing.py wrote.

const TABLE_TYPES = { B: Uint8Array, i: Int32Array, d: Float64Array };

/** The same data, with every packed table in it turned into a typed array. */
export async function unpack(data) {
  if (data === null || typeof data !== "object" || Array.isArray(data)) return data;
  if ("packed" in data) return new TABLE_TYPES[data.type](await inflate(data.packed));
  const unpacked = {};
  for (const [name, value] of Object.entries(data)) unpacked[name] = await unpack(value);
  return unpacked;
}

function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}
