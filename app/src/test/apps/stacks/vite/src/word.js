export const word = 'word1';
