import { decodeFrame } from './frame.js';

const RETRY_MILLISECONDS = 1000;

/** The socket to mote, opened again whenever it closes. Each message goes to the handler named by its type. */
export class Connection {
  #socket;
  #frame;

  constructor(handlers) {
    this.#open(handlers);
  }

  /** Commands are dropped while there is no connection: replayed later, they would surprise. */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open(handlers) {
    const address = new URL('socket', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) {
        this.#frame = decodeFrame(data, this.#frame);
        handlers.frame(this.#frame);
      } else {
        const message = JSON.parse(data);
        handlers[message.type]?.(message);
      }
    };
    this.#socket.onclose = () => {
      handlers.lost();
      setTimeout(() => this.#open(handlers), RETRY_MILLISECONDS);
    };
  }
}
