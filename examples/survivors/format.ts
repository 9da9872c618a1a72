const thousands = new Intl.NumberFormat("en");

export const formatCount = (count: number): string => thousands.format(count);
export const formatClock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
