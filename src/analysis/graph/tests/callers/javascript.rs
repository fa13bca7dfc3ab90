//! Callers in JavaScript and TypeScript.

use super::check;

#[test]
fn typescript_through_index_files_paths_and_workspaces() {
    check(
        r#"
=== tsconfig.json
{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./pay/src/*"], }, }, }
=== pay/package.json
{ "name": "@shop/pay", "main": "dist/index.js" }
=== pay/src/charge.ts
export function charge(cents: number) {
  return cents // here
}
=== pay/src/index.ts
export * from './charge.js'
export { charge as bill } from './charge'
=== web/a.ts
import { charge as pay } from '@/charge'
import * as all from '../pay/src'
import { charge } from 'stripe'
pay(1) // sure
all.charge(1) // sure
charge(1)
=== web/a.test.ts
import { charge } from '@/charge'
describe('charge', () => {
  it('charge', () => charge(1)) // sure
})
=== web/b.tsx
import { bill } from '@shop/pay'
export const Buy = () => <a onClick={() => bill(1)} /> // sure
"#,
    );
}

#[test]
fn typescript_methods_through_typed_receivers() {
    check(
        "
=== cart.ts
export class Cart {
  total() {
    return 1 // here
  }
  show = () => this.total() // sure
  detached() { return function () { return this.total() } } // possible
}
export async function load(): Promise<Cart | null> { return null }
=== use.ts
import { Cart, load } from './cart'
class Shop {
  private made = new Cart()
  constructor(private given: Cart) {}
  async sum(carts: Cart[], anything: any, text: string) {
    this.made.total() // sure
    this.given?.total() // sure
    const loaded = await load()
    loaded!.total() // sure
    for (const cart of carts) cart.total() // sure
    carts.map((cart) => cart.total()) // sure
    anything.total() // possible
    text.total()
  }
}
",
    );
}

#[test]
fn a_callback_is_handed_what_the_function_that_takes_it_says() {
    check(
        "
=== app.ts
export class Context {
  json() {
    return 1 // here
  }
}
type Handler<T> = (c: Context, next: T) => void
interface Route { (path: string, ...handlers: Handler<number>[]): void; }
export class App {
  get!: Route
  use(handler: (c: Context) => void) {}
  either(good: Handler<number>, bad: (error: Error) => void) {}
}
=== use.ts
import { App } from './app'
const app = new App()
app.get('/', (c) => c.json()) // sure
app.use(async c => c.json()) // sure
app.use((c: Response) => c.json())
app.either(none, (error) => error.json()) // possible
",
    );
}

#[test]
fn javascript_through_require_default_exports_and_jsx() {
    check(
        "
=== lib/pay.js
function charge() {
  return 1 // here
}
module.exports = { charge }
=== a.js
const pay = require('./lib/pay')
const { charge } = require('./lib/pay')
pay.charge() // sure
charge() // sure
",
    );
    check(
        "
=== button.jsx
export default function Button() {
  return 1 // here
}
=== page.jsx
import Fancy from './button'
export const Page = () => <Fancy /> // sure
",
    );
}
