import { useState } from "react";

export default function App() {
  const [count, setCount] = useState(0);
  const [name, setName] = useState("");

  function explode() {
    throw new Error("no such basket");
  }

  return (
    <main>
      <h1>First heading</h1>
      <button onClick={() => setCount(count + 1)}>Count {count}</button>
      <input aria-label="Name" value={name} onChange={(event) => setName(event.target.value)} />
      <button disabled={!name} onClick={() => fetch("/api/order", { method: "POST" })}>
        Order
      </button>
      <button onClick={explode}>Explode</button>
    </main>
  );
}
