import Part from './Part.jsx';
import Shelf from './Shelf.jsx';
import { word } from './word.js';
import content from './content.json';
export default function Page() {
  return <><h1>Shop v1</h1><Part /><Shelf /><p>{word} {content.intro} {process.env.BUILD}</p></>;
}
