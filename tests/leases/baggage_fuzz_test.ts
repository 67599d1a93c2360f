import assert from "node:assert/strict";
import { baggageNaming, leaseInBaggage } from "../../lib/leases/baggage.ts";
import { Random, rounds, SEED } from "../support/random.ts";

const ID_LETTERS = [..."abzAZ09_./:-"];
const OTHERS = [
  "user=alice",
  "note=magus.lease%3Ddecoy",
  "query=magus.lease=decoy",
  "k=v;magus.lease=decoy",
  "xmagus.lease=decoy",
  "magus.leases=decoy",
  "MAGUS.LEASE=decoy",
  "magus.lease",
  "broken=%zz",
  "",
];

function sample(random: Random) {
  const id = Array.from({ length: 1 + random.below(20) }, () => random.pick(ID_LETTERS)).join("");
  const space = () => random.pick(["", "", " ", "\t", "  "]);
  const encoded = [...id].map((letter) => {
    const hex = letter.charCodeAt(0).toString(16);
    return random.pick([letter, letter, `%${hex}`, `%${hex.toUpperCase()}`]);
  }).join("");
  const properties = random.pick(["", ";flag", `;${space()}ttl${space()}=${space()}30;b`]);
  const member = ["", "magus.lease", "=", encoded, properties, ""].map((part) => part + space());
  const others = random.shuffled(OTHERS).slice(random.below(OTHERS.length + 1));
  return { id, baggage: random.shuffled([member.join(""), ...others]).join(",") };
}

Deno.test("the lease is found whatever the spacing, properties, encoding and other members", () => {
  const random = new Random();
  for (const _ of rounds(2000)) {
    const { id, baggage } = sample(random);
    assert.equal(leaseInBaggage(baggage), id, `seed ${SEED}: ${baggage}`);
  }
});

Deno.test("any list, however broken, can be made to name a lease and keeps its other members", () => {
  const random = new Random(1);
  for (const _ of rounds(2000)) {
    const broken = random.mutated(sample(random).baggage, [..."%,;= \n", "%ff", "\ud800"]);
    assert.notEqual(leaseInBaggage(broken), "");
    const named = baggageNaming("a/b:1", `user=bob,${broken}`);
    assert.equal(leaseInBaggage(named), "a/b:1", `seed ${SEED}: ${broken}`);
    assert.ok(named.startsWith("user=bob,"));
  }
});

Deno.test("a list with no such member names no lease, and of several the last counts", () => {
  for (const baggage of [undefined, "magus.lease=", "magus.lease= ;p", OTHERS.join(",")]) {
    assert.equal(leaseInBaggage(baggage), undefined, baggage);
  }
  assert.equal(leaseInBaggage("magus.lease=a,magus.lease=b"), "b");
  assert.equal(leaseInBaggage("magus.lease=a+b%2"), "a+b%2");
  assert.equal(baggageNaming("b", "magus.lease=a;p, k=v"), "k=v,magus.lease=b");
});
