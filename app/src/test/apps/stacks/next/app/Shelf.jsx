export default function Shelf() {
  return <p>shelf1</p>;
}
