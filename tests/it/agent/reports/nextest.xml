<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="3" skipped="0" failures="1" errors="0" uuid="4f279e39-0371-4750-ad2b-d736ce45332b" timestamp="2027-01-02T14:29:41.003+00:00" time="0.018">
    <testsuite name="shop" tests="2" skipped="0" errors="0" failures="1">
        <testcase name="cart::tests::takes_coupons" classname="shop" timestamp="2027-01-02T14:29:41.003+00:00" time="0.007">
            <failure message="thread &apos;cart::tests::takes_coupons&apos; (27569) panicked at src/cart.rs:14:9" type="test failure with exit code 101">thread &apos;cart::tests::takes_coupons&apos; (27569) panicked at src/cart.rs:14:9:
assertion `left == right` failed
  left: 3
 right: 2
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test cart::tests::takes_coupons ... FAILED

failures:

failures:
    cart::tests::takes_coupons

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;cart::tests::takes_coupons&apos; (27569) panicked at src/cart.rs:14:9:
assertion `left == right` failed
  left: 3
 right: 2
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="cart::tests::adds_prices" classname="shop" timestamp="2027-01-02T14:29:41.003+00:00" time="0.009"/>
    </testsuite>
    <testsuite name="shop::checkout" tests="1" skipped="0" errors="0" failures="0">
        <testcase name="empty_cart_is_free" classname="shop::checkout" timestamp="2027-01-02T14:29:41.013+00:00" time="0.007"/>
    </testsuite>
</testsuites>
