export const seed = 'seed1';
