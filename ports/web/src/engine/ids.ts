// An id is one number: its generation above 21 bits of slot. All 32 bits of a generation fit in a double.

const slots = 2 ** 21;

export const makeId = (slot: number, generation: number) => (generation === 0 ? 0 : generation * slots + slot);
export const generationOf = (id: number) => Math.floor(id / slots);

/** A small index for arrays of your own. A new body takes the lowest free slot, so a body's is below `maxBodies`. */
export const slotOf = (id: number): number => id & (slots - 1);
