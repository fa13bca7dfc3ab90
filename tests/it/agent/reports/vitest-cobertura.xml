<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "http://cobertura.sourceforge.net/xml/coverage-04.dtd">
<coverage lines-valid="6" lines-covered="4" line-rate="0.6666" branches-valid="2" branches-covered="2" branch-rate="1" timestamp="1798899538902" complexity="0" version="0.1">
  <sources>
    <source>/ci/shop</source>
  </sources>
  <packages>
    <package name="main" line-rate="0.6666" branch-rate="1">
      <classes>
        <class name="cart.js" filename="src/cart.js" line-rate="0.6666" branch-rate="1">
          <methods>
            <method name="total" hits="2" signature="()V">
              <lines>
                <line number="1" hits="2"/>
              </lines>
            </method>
            <method name="clear" hits="0" signature="()V">
              <lines>
                <line number="5" hits="0"/>
              </lines>
            </method>
          </methods>
          <lines>
            <line number="1" hits="1" branch="true" condition-coverage="100% (1/1)"/>
            <line number="2" hits="2" branch="true" condition-coverage="100% (1/1)"/>
            <line number="3" hits="2" branch="false"/>
            <line number="5" hits="1" branch="false"/>
            <line number="6" hits="0" branch="false"/>
            <line number="7" hits="0" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
