<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="1" tests="5" time="0.060" timestamp="2027-01-02T14:18:51.627689+00:00" hostname="ci"><testcase classname="tests.test_cart" name="test_total" time="0.001" /><testcase classname="tests.test_cart.TestAverage" name="test_empty" time="0.000"><failure message="ZeroDivisionError: division by zero">self = &lt;tests.test_cart.TestAverage object at 0x7f0702db5610&gt;

    def test_empty(self) -&gt; None:
&gt;       assert Cart([]).average() == 0
               ^^^^^^^^^^^^^^^^^^

tests/test_cart.py:12: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = &lt;billing.cart.Cart object at 0x7f0703020c50&gt;

    def average(self) -&gt; float:
&gt;       return self.total() / len(self.prices)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
E       ZeroDivisionError: division by zero

billing/cart.py:9: ZeroDivisionError</failure></testcase><testcase classname="tests.test_cart.TestAverage" name="test_one[1]" time="0.001" /><testcase classname="tests.test_cart.TestAverage" name="test_one[2.5]" time="0.001"><failure message="AssertionError: café &amp; &lt;tea&gt;&#10;assert 2.5 &lt; 2&#10; +  where 2.5 = average()&#10; +    where average = &lt;billing.cart.Cart object at 0x7f070302ed50&gt;.average&#10; +      where &lt;billing.cart.Cart object at 0x7f070302ed50&gt; = Cart([2.5])">self = &lt;tests.test_cart.TestAverage object at 0x7f0702db69d0&gt;, price = 2.5

    @pytest.mark.parametrize("price", [1, 2.5])
    def test_one(self, price: int) -&gt; None:
&gt;       assert Cart([price]).average() &lt; 2, "caf\u00e9 &amp; &lt;tea&gt;"
E       AssertionError: café &amp; &lt;tea&gt;
E       assert 2.5 &lt; 2
E        +  where 2.5 = average()
E        +    where average = &lt;billing.cart.Cart object at 0x7f070302ed50&gt;.average
E        +      where &lt;billing.cart.Cart object at 0x7f070302ed50&gt; = Cart([2.5])

tests/test_cart.py:16: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_coupon" time="0.000"><skipped type="pytest.skip" message="no coupons yet">/ci/shop/tests/test_cart.py:19: no coupons yet</skipped></testcase></testsuite></testsuites>