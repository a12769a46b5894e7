// What the desk defines around a bundle, in Injected.java.

/** The secret that marks what the scripts say to the desk. */
declare const KEY: string;

/** Hands the desk the object that it calls. */
declare function EXPOSE(entry: object): void;

/** In a bundle that is loaded on demand, the driver that already runs in the frame. */
declare const DRIVER: typeof import("./driver/shared.js");
