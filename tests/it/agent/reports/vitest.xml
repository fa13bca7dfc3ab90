<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="1" errors="0" time="0.007201941">
    <testsuite name="test/cart.test.js" timestamp="2027-01-02T14:18:58.888Z" hostname="ci" tests="3" failures="1" errors="0" skipped="1" time="0.007201941">
        <testcase classname="test/cart.test.js" name="total &gt; adds prices" time="0.000916317">
        </testcase>
        <testcase classname="test/cart.test.js" name="total &gt; rounds (to cents)" time="0.005371421">
            <failure message="expected 0.30000000000000004 to be 0.3 // Object.is equality" type="AssertionError">
AssertionError: expected 0.30000000000000004 to be 0.3 // Object.is equality

- Expected
+ Received

- 0.3
+ 0.30000000000000004

 ❯ test/cart.test.js:9:31
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="total &gt; takes coupons" time="0">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
