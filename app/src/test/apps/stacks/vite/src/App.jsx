import Part from './Part.jsx';
import { word } from './word.js';
import { ignored } from './ignored.js';
import content from './content.json';
export default function App() {
  return <><h1>Shop v1</h1><Part /><p>{word} {ignored} {content.intro} {__BUILD__}</p></>;
}
