export const theme = {
  outside: "#0d1118",
  floor: "#151b26",
  grid: "#1c2432",
  solid: "#2f3b50",
  outline: "#5b6e8e",
  oneWay: "#d9a648",
  sensor: "#58d6a0",
  plainBody: "#8fb8e8",
  stuck: "#ff4757",
  mark: "#0d1118",
  focus: "#ffffff",
};

/** Agents are coloured by where they are bound, so that streams show. */
export const goalHues = 36;

export function goalColour(hue: number, arrived: boolean): string {
  return `oklch(${arrived ? "0.62 0.09" : "0.78 0.17"} ${(hue * 360) / goalHues + 35})`;
}
