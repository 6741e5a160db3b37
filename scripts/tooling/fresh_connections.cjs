// Loaded into the Firebase CLI. Its Functions emulator would reuse a connection to Python just as
// gunicorn drops it for two idle seconds, and answer that call with a 500.
require("node:http").globalAgent.keepAlive = false;
