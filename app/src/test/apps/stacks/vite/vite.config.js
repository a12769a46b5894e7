import react from '@vitejs/plugin-react';
// A source that holds the word "slow" takes 700 ms to compile.
const delay = { name: 'delay', enforce: 'pre', async transform(source, id) {
  if (!id.includes('node_modules') && source.includes('slow')) await new Promise(go => setTimeout(go, 700));
} };
export default { plugins: [delay, react()], define: { __BUILD__: '"cfg1"' }, server: { watch: { ignored: ['**/ignored.js'] } } };
