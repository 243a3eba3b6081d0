import type { APIRequestContext } from "@playwright/test";

export type Checkout = "classic" | "block";
export const CHECKOUTS: Checkout[] = ["classic", "block"];
/** `later` leaves the order pending, `cod` makes it processing, and `bacs` puts it on hold. */
export type Gateway = "later" | "cod" | "bacs";
export type Attempt = { orderId: number; refusal?: undefined } | { refusal: string; orderId?: undefined };

export const ADDRESS = {
  first_name: "Test",
  last_name: "Buyer",
  address_1: "1 Test Street",
  city: "San Francisco",
  state: "CA",
  postcode: "94103",
  country: "US",
};

/** A guest with a session of their own, who makes the requests that each checkout's script makes. */
export class Buyer {
  email = `${crypto.randomUUID()}@example.com`;
  private storeNonce = "";
  private classicNonce = "";

  constructor(
    private readonly http: APIRequestContext,
    private readonly checkout: Checkout,
    private readonly classicPageId: number,
  ) {}

  async add(product: { id: number }, quantity = 1): Promise<this> {
    this.storeNonce ||= (await this.http.get("?rest_route=/wc/store/v1/cart")).headers().nonce;
    const added = await this.store("cart/add-item", { id: product.id, quantity });
    if (!added.ok()) throw new Error(`Not added to the cart: ${await added.text()}`);
    if (this.checkout === "classic" && !this.classicNonce) {
      const page = await (await this.http.get(`?page_id=${this.classicPageId}`)).text();
      this.classicNonce = nonceIn(page, "woocommerce-process-checkout-nonce");
    }
    return this;
  }

  async pay(gateway: Gateway = "cod"): Promise<Attempt> {
    const address = { ...ADDRESS, email: this.email };
    if (this.checkout === "block") {
      const answer = await (await this.store("checkout", { billing_address: address, payment_method: gateway })).json();
      return answer.order_id ? { orderId: answer.order_id } : { refusal: answer.message };
    }
    const form = {
      ...Object.fromEntries(Object.entries(address).map(([field, value]) => [`billing_${field}`, value])),
      payment_method: gateway,
      "woocommerce-process-checkout-nonce": this.classicNonce,
    };
    const answer = await (await this.http.post("?wc-ajax=checkout", { form })).json();
    return answer.result === "success" ? { orderId: answer.order_id } : { refusal: answer.messages };
  }

  /** Throws if it is refused. */
  async buy(gateway: Gateway = "cod"): Promise<number> {
    const { orderId, refusal } = await this.pay(gateway);
    if (orderId === undefined) throw new Error(`Refused: ${refusal}`);
    return orderId;
  }

  /** Gives the page that the buyer then sees. */
  async payForOrder({ payment_url }: { payment_url: string }): Promise<string> {
    const nonce = nonceIn(await (await this.http.get(payment_url)).text(), "woocommerce-pay-nonce");
    const form = { woocommerce_pay: "1", payment_method: "cod", "woocommerce-pay-nonce": nonce };
    return (await this.http.post(payment_url, { form })).text();
  }

  private store(path: string, data: object) {
    return this.http.post(`?rest_route=/wc/store/v1/${path}`, { data, headers: { nonce: this.storeNonce } });
  }
}

function nonceIn(page: string, name: string): string {
  const nonce = new RegExp(`name="${name}" value="(\\w+)"`).exec(page)?.[1];
  if (!nonce) throw new Error(`The page has no ${name}.`);
  return nonce;
}
