import './site.css';
import content from './content.json';
import { ignored } from './ignored.js';
import { seed } from './seed.js';
import { word } from './word.js';
function show() {
  document.querySelector('main').innerHTML = `<h1>Shop v1</h1><p>${word} ${seed} ${ignored} ${content.intro} ${__BUILD__}</p>`;
}
show();
import.meta.webpackHot.accept('./word.js', show);
