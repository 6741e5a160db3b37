// scripts/emulators loads this into the Firebase CLI. The Functions emulator would reuse a
// connection to Python just as gunicorn closes it, after two idle seconds, and answer with a 500.
// Tested by tests/emulator-keep-alive.test.js.

require("node:http").globalAgent.keepAlive = false;
