// A source that holds the word "slow" takes 700 ms to compile.
module.exports = async function (source) {
  if (source.includes('slow')) await new Promise(go => setTimeout(go, 700));
  return source;
};
