const { DefinePlugin } = require('webpack');
module.exports = {
  mode: 'development',
  devServer: { hot: true },
  watchOptions: { ignored: /node_modules|ignored\.js/ },
  plugins: [new DefinePlugin({ __BUILD__: '"cfg1"' })],
  module: { rules: [{ test: /\.css$/, use: ['style-loader', 'css-loader'] }, { include: `${__dirname}/src`, loader: './delay.cjs' }] },
};
