// Keeps a webhook from reaching what only this server can reach.
import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

export const PRIVATE_ADDRESS_CODE = "EPRIVATE";
/** No other IPv6 address has been given out to the internet. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const ISATAP = /:(0|200):5efe:\w+:\w+$/;
/** Looks public, but in Azure every machine finds its own host there. */
const AZURE_HOST = "168.63.129.16";

/** An address, or a range such as `10.0.0.0/8`. */
export function isAddressOrRange(text: string): boolean {
  const [address = ""] = text.split("/");
  return isIP(address) !== 0 && (address === text || ipaddr.isValidCIDR(text));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

/** An ISATAP address is a tunnel to the IPv4 address at its end. `range()` knows the other such forms. */
function isOwnIpv6(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  return address.match(GLOBAL_IPV6) && !ISATAP.test(address.toNormalizedString());
}

export class AddressGuard {
  private readonly allowed = new BlockList();

  constructor(allow: string[] = []) {
    for (const [address = "", bits] of allow.map((text) => text.split("/"))) {
      if (bits) this.allowed.addSubnet(address, Number(bits), familyOf(address));
      else this.allowed.addAddress(address, familyOf(address));
    }
  }

  allows(text: string): boolean {
    const address = ipaddr.process(text);
    const isGlobal = address.kind() === "ipv4" ? address.toString() !== AZURE_HOST : isOwnIpv6(address);
    const isPublic = address.range() === "unicast" && isGlobal;
    return isPublic || this.allowed.check(address.toString(), address.kind());
  }

  /** For a URL whose host is an address, which is never looked up. */
  refuses({ hostname }: URL): boolean {
    const host = hostname.replace(/^\[|]$/g, "");
    return isIP(host) !== 0 && !this.allows(host);
  }

  /** A connection gets the very addresses that were checked, so a name cannot change its mind in between. */
  readonly lookup: LookupFunction = (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, "");
      const open = found.filter(({ address }) => this.allows(address));
      if (!open[0]) return done(Object.assign(new Error("A private address"), { code: PRIVATE_ADDRESS_CODE }), "");
      return options.all ? done(null, open) : done(null, open[0].address, open[0].family);
    });
  };
}
