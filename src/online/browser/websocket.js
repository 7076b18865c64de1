// Datagrams over a WebSocket, for guest_socket.cpp. As with UDP, what cannot go now is dropped, and
// an outage is no error: the next datagram makes a new connection.

addToLibrary({
  $DatagramSocket: class {
    /** @type {?WebSocket} */
    socket = null;
    connectedAt = -Infinity;
    /** @type {Uint8Array[]} What was sent while connecting. */
    early = [];
    /** @type {{bytes: Uint8Array, at: number}[]} */
    arrived = [];

    maxEarly = 8;
    maxArrived = 4096;
    maxUnsentBytes = 16384;
    reconnectMs = 1000;

    connect() {
      const url = new URL("play", location.href);
      url.protocol = url.protocol.replace("http", "ws");
      const socket = new WebSocket(url);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => this.early.splice(0).forEach((bytes) => socket.send(bytes));
      socket.onmessage = ({ data }) => {
        if (data instanceof ArrayBuffer && this.arrived.length < this.maxArrived) {
          this.arrived.push({ bytes: new Uint8Array(data), at: performance.now() });
        }
        // A hidden tab's timers are slowed and its sockets are not, so page.js runs on this.
        dispatchEvent(new Event("datagram"));
      };
      this.socket = socket;
      this.early = [];
      this.connectedAt = performance.now();
    }

    /** @param {Uint8Array} bytes */
    send(bytes) {
      const down = !this.socket || this.socket.readyState > WebSocket.OPEN;
      if (down && performance.now() - this.connectedAt >= this.reconnectMs) {
        this.connect();
      }
      const { readyState, bufferedAmount } = this.socket;
      if (readyState === WebSocket.CONNECTING && this.early.length < this.maxEarly) {
        this.early.push(bytes);
      } else if (readyState === WebSocket.OPEN && bufferedAmount < this.maxUnsentBytes) {
        this.socket.send(bytes);
      }
    }
  },

  $datagramSockets: [],

  websocket_open__deps: ["$DatagramSocket", "$datagramSockets"],
  websocket_open: () => datagramSockets.push(new DatagramSocket()) - 1,

  websocket_close: (id) => {
    datagramSockets[id].socket?.close();
    delete datagramSockets[id];
  },

  websocket_send: (id, bytes, size) => datagramSockets[id].send(HEAPU8.slice(bytes, bytes + size)),

  websocket_receive: (id, into, room, ageSeconds) => {
    for (let next; (next = datagramSockets[id].arrived.shift()); ) {
      if (next.bytes.length <= room) {
        HEAPU8.set(next.bytes, into);
        HEAPF64[ageSeconds >> 3] = (performance.now() - next.at) / 1000;
        return next.bytes.length;
      }
    }
    return -1;
  },
});
