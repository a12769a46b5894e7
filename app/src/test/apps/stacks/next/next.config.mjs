export default { env: { BUILD: 'cfg1' }, turbopack: { root: import.meta.dirname, rules: { '{Part,Shelf}.jsx': { loaders: ['./delay.cjs'] } } } };
