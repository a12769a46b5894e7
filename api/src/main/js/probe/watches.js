export function loadWatches() {}
export const takeWatchState = () => [];
