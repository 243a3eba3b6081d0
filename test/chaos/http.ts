import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

export interface Answer {
  /** 0 where the connection failed. */
  status: number;
  retryAfter?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each caller knows what it asked for.
  body: any;
}

const GIVE_UP_MS = 60_000;
const agent = new Agent({ keepAlive: true });

/** By default a POST, or a GET if there is no body. By node:http, since `fetch` would take more CPU than the server does. */
export function callApi(
  url: string,
  apiKey: string,
  path: string,
  body?: object,
  method = body ? "POST" : "GET",
): Promise<Answer> {
  return new Promise((resolve) => {
    const fail = ({ code }: NodeJS.ErrnoException): void => resolve({ status: 0, body: { code } });
    const options = { agent, method, headers: { authorization: `Bearer ${apiKey}` } };
    const sent = request(`${url}/api/v1${path}`, options, (response) => {
      const { statusCode: status = 0, headers } = response;
      text(response).then(
        (json) => resolve({ status, retryAfter: headers["retry-after"], body: JSON.parse(json) }),
        fail,
      );
    });
    sent.setTimeout(GIVE_UP_MS, () => sent.destroy());
    sent.on("error", fail).end(JSON.stringify(body));
  });
}
