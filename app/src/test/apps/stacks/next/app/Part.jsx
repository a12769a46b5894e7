'use client';
import { useState } from 'react';
export default function Part() {
  const [initial] = useState('state1');
  return <p>part1 {initial}</p>;
}
