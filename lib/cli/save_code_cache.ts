// Deno 2 saves its compiled code for the next call on the first turn of the event loop, which an
// ordinary call never reaches. Importing this empty module is the cheapest way to take that turn.
export {};
