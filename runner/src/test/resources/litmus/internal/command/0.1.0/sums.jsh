int sum(int a, int b) { return a + b; }
class Pair { int left = 1; int right = 2; }
var three = 3;
sum(1, 1);
TEST_CASE_METHOD(Pair, "adds") { CHECK(sum(left, right) == three); }
