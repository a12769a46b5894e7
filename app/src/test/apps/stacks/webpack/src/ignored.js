export const ignored = 'ignored1';
