// Under `boteco play`, Flet never notices a connection that has gone silent, and keeps its socket
// to itself. So a tap would be lost with no message. This patch lets the page watch the socket.
// Tested by test_a_bid_with_no_signal_is_not_lost_in_silence_to_a_reload.

// `onCreate(socket)` runs before Flet adds its own listeners.
// `beforeSend()` returns whether the message may be sent.
export function patchWebSocket({ onCreate, beforeSend }) {
  globalThis.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      onCreate(this);
    }

    send(data) {
      if (beforeSend()) super.send(data);
    }
  };
}
