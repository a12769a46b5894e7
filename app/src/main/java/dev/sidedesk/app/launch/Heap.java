package dev.sidedesk.app.launch;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Keeps a long-lived process small. The serial collector lets the old generation grow to the heap's
 * limit before it first looks for garbage there, so this asks it to sooner.
 */
public final class Heap {
  private static final long SLACK = 24 << 20;

  private Heap() {}

  public static void keepSmall() {
    Thread.ofPlatform().daemon().name("heap").start(Heap::watch);
  }

  private static void watch() {
    ReferenceQueue<Object> collected = new ReferenceQueue<>();
    try {
      for (long live = SLACK / 2; ; ) {
        // Cleared by the next collection, so a process that makes no garbage is never woken.
        WeakReference<Object> canary = new WeakReference<>(new Object(), collected);
        try {
          collected.remove();
        } finally {
          Reference.reachabilityFence(canary);
        }
        if (used() < live + Math.max(SLACK, live / 2)) continue;
        System.gc();
        live = used();
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
