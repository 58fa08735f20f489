package q;

class Named {}
